package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Swaps the Cypher 3 forms that today's grammars lack for tokens that they take, in the same places of the text. */
final class LegacyTokens {
    private static final Set<String> BEFORE_EXPRESSION = Set.of(
            "WITH",
            "UNWIND",
            "RETURN",
            "WHERE",
            "AND",
            "OR",
            "XOR",
            "NOT",
            "IN",
            "CONTAINS",
            "CASE",
            "WHEN",
            "THEN",
            "ELSE",
            "SKIPROWS",
            "LIMITROWS",
            "DISTINCT",
            "BY",
            "DELETE",
            "FILTER");

    private final Tokens tokens;
    private final List<Token> swapped = new ArrayList<>();

    /** For each token, the innermost bracket that it is in or closes; -1 if none. */
    private final int[] opener;

    /** The opening brackets that directly hold a WHERE or a bar. */
    private final Set<Integer> comprehensions = new HashSet<>();

    /** A token whose text is the exact modern equivalent of what it covers. */
    static final class Respelt extends CommonToken {
        private static final long serialVersionUID = 1L;

        Respelt(Token token) {
            super(token);
        }
    }

    private LegacyTokens(Tokens tokens) {
        this.tokens = tokens;
        this.opener = new int[tokens.list().size()];
        int open = -1;
        for (int i = 0; i < opener.length; i++) {
            opener[i] = open;
            if (tokens.nesting(i) > 0) {
                open = i;
            } else if (tokens.nesting(i) < 0 && open >= 0) {
                open = opener[open];
            } else if (tokens.is(i, "WHERE", "BAR")) {
                comprehensions.add(open);
            }
        }
    }

    static List<Token> swap(Tokens tokens) {
        var legacy = new LegacyTokens(tokens);
        int at = 0;
        while (at < tokens.list().size()) {
            at += legacy.swapAt(at);
        }
        return legacy.swapped;
    }

    /** Returns how many tokens it took. */
    private int swapAt(int at) {
        if (isParameter(at)) {
            swapped.add(new Respelt(token("DOLLAR", "$", at, at)));
            swapped.add(token(tokens.type(at + 1), tokens.text(at + 1), at + 1, at + 2));
            return 3;
        }
        if (isFilterOrExtract(at)) {
            swapped.add(new Respelt(token("LBRACKET", "[", at, at + 1)));
            return 2;
        }
        if (tokens.is(at, "START") && isStartPoint(at + 1)) {
            return swapStart(at);
        }
        if (tokens.is(at, "RPAREN") && isFilterOrExtract(opener[at] - 1)) {
            swapped.add(new Respelt(token("RBRACKET", "]", at, at)));
        } else if (!(tokens.is(at, "UNIQUE") && tokens.is(at - 1, "CREATE"))) {
            swapped.add(tokens.list().get(at));
        }
        return 1;
    }

    private boolean isParameter(int at) {
        if (!tokens.is(at, "LCURLY") || !tokens.is(at + 2, "RCURLY") || tokens.is(at - 1, "RPAREN")) {
            return false;
        }
        if (tokens.is(at + 1, "UNSIGNED_DECIMAL_INTEGER")) {
            return !tokens.is(at + 3, "LPAREN");
        }
        // After a variable, {name} is a map projection.
        return tokens.isName(at + 1)
                && (!tokens.isName(at - 1)
                        || BEFORE_EXPRESSION.contains(tokens.type(at - 1))
                        || (tokens.is(at - 1, "FROM") && tokens.is(at - 2, "CSV", "HEADERS"))
                        || endsPatternElement(at));
    }

    private boolean endsPatternElement(int at) {
        int before = opener[at] - 1;
        return (tokens.is(at + 3, "RBRACKET") && tokens.is(before, "MINUS"))
                || (tokens.is(at + 3, "RPAREN")
                        && tokens.is(before, "CREATE", "UNIQUE", "MERGE", "MATCH", "COMMA", "EQ", "MINUS", "GT"));
    }

    private boolean isFilterOrExtract(int at) {
        return (tokens.text(at).equalsIgnoreCase("filter") || tokens.text(at).equalsIgnoreCase("extract"))
                && tokens.is(at + 1, "LPAREN")
                && tokens.is(at + 3, "IN")
                && comprehensions.contains(at + 1);
    }

    private boolean isStartPoint(int at) {
        return tokens.is(at + 1, "EQ")
                && tokens.is(at + 2, "NODE", "REL", "RELATIONSHIP")
                && tokens.is(at + 3, "LPAREN", "COLON");
    }

    /** START has no exact equivalent. It parses as a MATCH of its variables, and keeps its text. */
    private int swapStart(int start) {
        int at = start;
        do {
            swapped.add(token(at == start ? "MATCH" : "COMMA", tokens.text(at), at, at));
            CommonToken open = token("LPAREN", "(", at + 1, at + 1);
            open.setStopIndex(open.getStartIndex() - 1);
            swapped.add(open);
            swapped.add(tokens.list().get(at + 1));
            int close = at + 3;
            while (close < opener.length - 2 && !tokens.is(close, "RPAREN")) {
                close++;
            }
            swapped.add(token("RPAREN", ")", at + 2, close));
            at = close + 1;
        } while (tokens.is(at, "COMMA") && isStartPoint(at + 1));
        return at - start;
    }

    private CommonToken token(String type, String text, int first, int last) {
        var token = new CommonToken(tokens.list().get(first));
        token.setType(tokens.lexer().getTokenType(type));
        token.setText(text);
        token.setStopIndex(tokens.list().get(last).getStopIndex());
        return token;
    }
}
