package dev.fuze.policy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;

/** A length of time, such as {@code "60s"}, {@code "1000ms"} or a number of milliseconds. It is shown as it was given. */
public record Interval(@JsonValue String text) {

    private static final Pattern FORM = Pattern.compile("(\\d{1,11}) ?(ms|s|m|h|d|)");
    private static final Map<String, Long> UNIT_MILLIS =
            Map.of("", 1L, "ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final long LONGEST_MILLIS = Duration.ofDays(366).toMillis();

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Interval of(Object given) {
        var interval = new Interval(
                given instanceof Number ? given + "ms" : given.toString().strip());
        if (interval.millis() < 1 || interval.millis() > LONGEST_MILLIS) {
            throw new IllegalArgumentException("must be from 1 ms to 366 days");
        }
        return interval;
    }

    public long millis() {
        var parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "must be a whole number of milliseconds, or one with a unit (ms, s, m, h or d) such as \"60s\"");
        }
        return Long.parseLong(parts.group(1)) * requireNonNull(UNIT_MILLIS.get(parts.group(2)));
    }
}
