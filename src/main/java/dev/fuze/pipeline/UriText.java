package dev.fuze.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Keeps a user's text whole in an endpoint URI. Camel gives a meaning to hashes, doubled braces, plus and percent signs
 * and more, even inside {@code RAW()}, so a value that it could misread travels as {@code base64:...}.
 */
public final class UriText {

    private static final String BASE64 = "base64:";
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9._-]*");
    private static final Pattern MISREAD_EVEN_IF_RAW =
            Pattern.compile("^$|^[#\\s]|^base64:|\\s$|[&%?\\\\]|[^\\x20-\\x7e]|\\{\\{|\\$(simple)?\\{|RAW[({]");

    private UriText() {}

    /** For the part between the scheme and the options. */
    public static String path(String text) {
        return PLAIN.matcher(text).matches() ? text : base64(text);
    }

    public static String option(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        return MISREAD_EVEN_IF_RAW.matcher(text).find() ? base64(text) : "RAW(" + text + ")";
    }

    /** Takes a path or an option as Camel hands it to a component. */
    public static String decode(String value) {
        return value.startsWith(BASE64)
                ? new String(Base64.getUrlDecoder().decode(value.substring(BASE64.length())), UTF_8)
                : value;
    }

    /** An option that holds names with commas between. */
    public static List<String> list(String value) {
        return Arrays.stream(decode(value).split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static String base64(String text) {
        return BASE64 + Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }
}
