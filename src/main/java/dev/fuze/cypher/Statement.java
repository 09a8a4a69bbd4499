package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/**
 * One parsed statement.
 *
 * @param legacy whether it has Cypher 3 forms that today's grammars lack
 */
record Statement(String text, Prefix prefix, Syntax root, Grammar grammar, boolean legacy) {
    /** Throws the error of whichever grammar got furthest. */
    static Statement parse(String text) {
        List<InvalidCypherException> errors = new ArrayList<>();
        for (Grammar grammar : Grammar.values()) {
            try {
                return parse(text, grammar);
            } catch (InvalidCypherException e) {
                errors.add(e);
            } catch (StackOverflowError _) {
                // Brackets are counted beforehand, but not every form of CASE can be.
                throw new InvalidCypherException("Nesting is too deep in the statement", text, 0);
            }
        }
        throw Collections.max(errors, Comparator.comparingInt(InvalidCypherException::offset));
    }

    static Optional<Statement> tryParse(String text) {
        try {
            return Optional.of(parse(text));
        } catch (InvalidCypherException _) {
            return Optional.empty();
        }
    }

    private static Statement parse(String text, Grammar grammar) {
        Tokens all = grammar.lex(text);
        Prefix prefix = Prefix.read(all);
        Tokens tokens = all.from(prefix.length());
        List<Token> swapped = LegacyTokens.swap(tokens);
        boolean mayBeLegacy = !swapped.equals(tokens.list());
        try {
            Syntax root = grammar.parse(text, tokens.list());
            if (!mayBeLegacy || !takesKeywordForVariable(root)) {
                return new Statement(text, prefix, root, grammar, false);
            }
        } catch (InvalidCypherException e) {
            if (!mayBeLegacy) {
                throw e;
            }
        }
        return new Statement(text, prefix, grammar.parse(text, swapped), grammar, true);
    }

    /** Today's grammars read {@code NOT {flag}} as a map projection of a variable named NOT. */
    private static boolean takesKeywordForVariable(Syntax root) {
        return root.find("mapProjection").stream()
                .map(projection -> projection.first().text())
                .anyMatch(name -> name.equalsIgnoreCase("not") || name.equalsIgnoreCase("distinct"));
    }

    boolean contains(String... rules) {
        return !root.find(rules).isEmpty();
    }

    /** Whether this is a schema or administration command. */
    boolean isCommand() {
        return contains("command", "composableCommandClauses");
    }

    /** The whole text, with the statement itself printed anew. */
    String print(Printer printer) {
        return text.substring(0, root.start) + printer.print(root) + text.substring(root.end);
    }

    /** A source of names that the statement does not use. */
    Supplier<String> freshNames() {
        Set<String> used = new HashSet<>();
        root.walk(node -> used.add(node.value));
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> "_fuze" + i)
                .filter(name -> !used.contains(name))
                .iterator()::next;
    }
}
