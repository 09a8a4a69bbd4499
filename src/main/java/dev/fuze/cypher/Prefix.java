package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The options before a statement, such as {@code EXPLAIN CYPHER 5 runtime=slotted}.
 *
 * @param options each in lower case and without spaces
 * @param length how many tokens they take
 */
record Prefix(List<String> options, int length) {
    static Prefix read(Tokens tokens) {
        List<String> options = new ArrayList<>();
        int at = 0;
        while (true) {
            String word = tokens.text(at).toLowerCase(Locale.ROOT);
            boolean isVersion =
                    tokens.is(at - 1, "CYPHER") && tokens.is(at, "UNSIGNED_DECIMAL_INTEGER", "DECIMAL_DOUBLE");
            if (isVersion || List.of("explain", "profile", "cypher").contains(word)) {
                options.add(word);
                at++;
            } else if (at > 0 && tokens.isName(at) && tokens.is(at + 1, "EQ") && tokens.isName(at + 2)) {
                options.add(word + "=" + tokens.text(at + 2).toLowerCase(Locale.ROOT));
                at += 3;
            } else {
                return new Prefix(List.copyOf(options), at);
            }
        }
    }

    boolean asksForPlan() {
        return options.contains("explain") || options.contains("profile");
    }

    /** The options that the server still has, or nothing if it has them all. */
    Optional<String> rewrite(ServerVersion server) {
        List<String> kept =
                options.stream().filter(option -> !isGone(option, server)).toList();
        if (kept.size() == options.size()) {
            return Optional.empty();
        }
        return Optional.of(kept.equals(List.of("cypher")) ? "" : String.join(" ", kept) + " ");
    }

    private static boolean isGone(String option, ServerVersion server) {
        return switch (option) {
            case "planner=rule", "runtime=compiled", "2.3", "3.1", "3.2", "3.3", "3.4" -> true;
            case "3.5", "4.0", "4.1", "4.2", "4.3", "4.4" -> server.atLeast(5, 0);
            default -> false;
        };
    }
}
