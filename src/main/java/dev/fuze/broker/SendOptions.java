package dev.fuze.broker;

import dev.fuze.message.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the configuration of an {@code apoc.broker.send} call. A value of the wrong kind is bad data. */
public record SendOptions(Map<String, Object> values) {

    public static Failure.BadData bad(String option, String problem) {
        return new Failure.BadData("Fuze.BadSendOption", "the option " + option + " " + problem);
    }

    public @Nullable String text(String option) {
        return switch (values.get(option)) {
            case null -> null;
            case Map<?, ?> _, List<?> _ -> throw bad(option, "must be text");
            case Object value -> value.toString();
        };
    }

    public @Nullable Integer number(String option, int least, int most) {
        String text = text(option);
        if (text == null) {
            return null;
        }
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw bad(option, "must be a whole number from " + least + " to " + most);
        }
        return Integer.valueOf(text);
    }

    public boolean flag(String option, boolean fallback) {
        return switch (text(option)) {
            case null -> fallback;
            case "true" -> true;
            case "false" -> false;
            default -> throw bad(option, "must be true or false");
        };
    }

    public SendOptions map(String option) {
        var entries = new LinkedHashMap<String, Object>();
        switch (values.get(option)) {
            case null -> {}
            case Map<?, ?> map -> map.forEach((key, value) -> entries.put(key.toString(), value));
            default -> throw bad(option, "must be a map");
        }
        return new SendOptions(entries);
    }
}
