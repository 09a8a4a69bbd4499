package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the event stream format of the HTML standard. */
final class EventParser {

    /** An event's data, and its own id if it has one. */
    @SuppressWarnings("ArrayRecordComponent")
    record Event(byte[] data, @Nullable String id) {}

    private final Lines lines;
    private final Runnable onLine;
    private volatile @Nullable Duration retry;

    EventParser(InputStream in, Runnable onLine) {
        this.lines = new Lines(in, Limits.MESSAGE_BYTES, true);
        this.onLine = onLine;
    }

    /** How long the server has asked its clients to wait before they reconnect. */
    Optional<Duration> retry() {
        return Optional.ofNullable(retry);
    }

    /** Null at the end, where an event without its blank line is dropped. One with only an id has no data. */
    @Nullable
    Event next() throws IOException {
        var data = new ByteArrayOutputStream();
        String id = null;
        String separator = "";
        for (byte[] line = lines.next(); line != null; line = lines.next()) {
            onLine.run();
            if (line.length == 0 && (data.size() > 0 || id != null)) {
                return new Event(data.toByteArray(), id);
            }
            int colon = 0;
            while (colon < line.length && line[colon] != ':') {
                colon++;
            }
            int start = Math.min(line.length, colon + (colon + 1 < line.length && line[colon + 1] == ' ' ? 2 : 1));
            switch (new String(line, 0, colon, UTF_8).replace("\uFEFF", "")) {
                case "data" -> {
                    data.writeBytes(separator.getBytes(UTF_8));
                    data.write(line, start, line.length - start);
                    lines.requireWithinLimit(data.size(), lines.number());
                    separator = "\n";
                }
                case "id" -> id = new String(line, start, line.length - start, UTF_8);
                case "retry" -> {
                    String millis = new String(line, start, line.length - start, UTF_8);
                    retry = millis.matches("\\d{1,9}") ? Duration.ofMillis(Long.parseLong(millis)) : retry;
                }
                default -> separator = line.length == 0 ? "" : separator;
            }
        }
        return null;
    }
}
