package dev.fuze.message;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The one JSON mapper, held to {@link Limits}. */
public final class Json {

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.NESTING)
                            .maxStringLength(Limits.MESSAGE_BYTES)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** Fuze wraps what users give it, so what it stores can be deeper than what it accepts. */
    private static final JsonMapper STORED = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .build();

    private Json() {}

    public static byte[] bytes(@Nullable Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads what Fuze itself wrote. */
    public static <T> T read(byte[] json, Class<T> type) {
        try {
            return STORED.readValue(json, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Why a user's bytes could not be read, with the place. */
    public static Failure.BadData unreadable(IOException error) {
        if (error instanceof StreamConstraintsException limit) {
            return new Failure.BadData(
                    "Fuze.OverLimit",
                    limit.getOriginalMessage().contains("nesting depth")
                            ? "the JSON is nested deeper than the limit of " + Limits.NESTING
                            : "the JSON is over a limit: " + limit.getOriginalMessage());
        }
        if (error instanceof JsonProcessingException syntax && syntax.getLocation() != null) {
            // Jackson quotes an unquoted word, which may be a password.
            String reason = syntax.getOriginalMessage().startsWith("Unrecognized token")
                    ? "a word without quotes"
                    : syntax.getOriginalMessage()
                            .replaceAll(
                                    "\\s*\\([^()]*\\[Source:.*|[:(]? ?\\(?(not recognized as one since|enable `).*",
                                    "");
            return new Failure.BadData(
                    "Fuze.NotJson",
                    "not JSON at line %d, column %d: %s"
                            .formatted(
                                    syntax.getLocation().getLineNr(),
                                    syntax.getLocation().getColumnNr(),
                                    reason));
        }
        return new Failure.BadData("Fuze.NotJson", "not JSON: " + error.getMessage());
    }
}
