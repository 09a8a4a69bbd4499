package dev.fuze.graph;

import dev.fuze.message.Failure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Moves the position in a server's error from the text that ran to the text that the user wrote. */
public final class ErrorPlace {

    private static final Pattern PLACE = Pattern.compile("\\s*\\(line \\d+, column \\d+ \\(offset: (\\d+)\\)\\)");
    private static final Pattern WORD = Pattern.compile("\\w+|\\S");

    private ErrorPlace() {}

    /** The word at fault is found again by counting from the end, since rewriting mostly adds at the start. */
    public static Failure.BadData in(String written, String ran, Failure.BadData error) {
        String message = Failure.describe(error);
        Matcher place = PLACE.matcher(message);
        if (!place.find()) {
            return error;
        }
        String reason = message.substring(0, place.start());
        Matcher word = WORD.matcher(ran);
        if (!word.find(Math.min(ran.length(), Integer.parseInt(place.group(1))))) {
            return new Failure.BadData(error.code(), reason);
        }
        int at = written.length();
        for (int seen = ran.lastIndexOf(word.group());
                seen >= word.start() && at >= 0;
                seen = ran.lastIndexOf(word.group(), seen - 1)) {
            at = written.lastIndexOf(word.group(), at - 1);
        }
        if (at < 0) {
            return new Failure.BadData(error.code(), reason + " (at " + word.group() + ")");
        }
        long line = 1 + written.substring(0, at).chars().filter(c -> c == '\n').count();
        int column = at - written.lastIndexOf('\n', at);
        return new Failure.BadData(error.code(), reason + " (line " + line + ", column " + column + ")");
    }
}
