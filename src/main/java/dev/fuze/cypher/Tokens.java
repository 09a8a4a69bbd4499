package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Token;

/** A text's tokens, without spaces and comments and ending in EOF. Their indexes count the text's own chars. */
record Tokens(Lexer lexer, List<Token> list) {
    static final int DEEPEST = 64;

    private static final int MOST_CHARS = 1_000_000;
    private static final int MOST_TOKENS = 100_000;
    private static final int ESCAPE_LENGTH = 6;

    static Tokens read(String text, Function<CharStream, Lexer> lexers) {
        if (text.length() > MOST_CHARS) {
            throw new InvalidCypherException("The limit of " + MOST_CHARS + " characters is passed", text, MOST_CHARS);
        }
        int[] offsets = new int[text.length() + 1];
        Lexer lexer = lexers.apply(CharStreams.fromString(decode(text, offsets)));
        lexer.removeErrorListeners();
        var tokens = new Tokens(lexer, new ArrayList<>());
        int depth = 0;
        int cases = 0;
        CommonToken token;
        do {
            token = (CommonToken) lexer.nextToken();
            if (token.getChannel() == Token.DEFAULT_CHANNEL) {
                token.setText(token.getText());
                token.setStopIndex(offsets[token.getStopIndex() + 1] - 1);
                token.setStartIndex(offsets[token.getStartIndex()]);
                tokens.list.add(token);
                int last = tokens.list.size() - 1;
                depth = Math.max(0, depth + tokens.nesting(last));
                cases = Math.max(0, cases + tokens.caseNesting(last));
                tokens.check(last, depth + cases, text);
            }
        } while (token.getType() != Token.EOF);
        return tokens;
    }

    /** Neo4j replaces Unicode escapes before it lexes. Notes where in the text each code point began. */
    private static String decode(String text, int[] offsets) {
        var decoded = new StringBuilder(text.length());
        int count = 0;
        int at = 0;
        boolean afterBackslash = false;
        char previous = 0;
        while (at < text.length()) {
            boolean escape = !afterBackslash && isUnicodeEscape(text, at);
            char next = escape ? (char) HexFormat.fromHexDigits(text, at + 2, at + ESCAPE_LENGTH) : text.charAt(at);
            if (!Character.isSurrogatePair(previous, next)) {
                offsets[count++] = at;
            }
            decoded.append(next);
            previous = next;
            afterBackslash = !afterBackslash && !escape && next == '\\';
            at += escape ? ESCAPE_LENGTH : 1;
        }
        offsets[count] = at;
        return decoded.toString();
    }

    private static boolean isUnicodeEscape(String text, int at) {
        return text.startsWith("\\u", at)
                && at + ESCAPE_LENGTH <= text.length()
                && text.substring(at + 2, at + ESCAPE_LENGTH).chars().allMatch(HexFormat::isHexDigit);
    }

    /** Stops at an unclosed quote or comment, as the lexer would read to the end again for every further one. */
    private void check(int index, int depth, String text) {
        int start = list.get(index).getStartIndex();
        if (depth > DEEPEST) {
            throw new InvalidCypherException("Nesting is more than " + DEEPEST + " deep", text, start);
        }
        if (index > MOST_TOKENS) {
            throw new InvalidCypherException("The limit of " + MOST_TOKENS + " tokens is passed", text, start);
        }
        if (is(index, "ErrorChar") && "'\"`".contains(text(index))) {
            throw new InvalidCypherException("Unclosed quote", text, start);
        }
        if (is(index, "DIVIDE") && text.startsWith("/*", start)) {
            throw new InvalidCypherException("Unclosed comment", text, start);
        }
    }

    /** 1 for an opening bracket, -1 for a closing one. */
    int nesting(int index) {
        return switch (type(index)) {
            case "LPAREN", "LBRACKET", "LCURLY", "INTERPOLATED_EXPR_START_SINGLE", "INTERPOLATED_EXPR_START_DOUBLE" ->
                1;
            case "RPAREN", "RBRACKET", "RCURLY" -> -1;
            default -> 0;
        };
    }

    /** CASE and END are also legal names, so only the certain start counts. */
    private int caseNesting(int index) {
        if (is(index, "WHEN") && is(index - 1, "CASE")) {
            return 1;
        }
        return is(index, "END") ? -1 : 0;
    }

    boolean is(int index, String... types) {
        return Arrays.asList(types).contains(type(index));
    }

    /** Whether the token can be a name, as every keyword can. */
    boolean isName(int index) {
        String text = text(index);
        return !text.isEmpty()
                && (Character.isUnicodeIdentifierStart(text.codePointAt(0)) || "_`".indexOf(text.charAt(0)) >= 0);
    }

    String type(int index) {
        return index < 0 || index >= list.size()
                ? ""
                : Objects.toString(
                        lexer.getVocabulary().getSymbolicName(list.get(index).getType()));
    }

    String text(int index) {
        return index < 0 || index >= list.size() ? "" : list.get(index).getText();
    }

    Tokens from(int index) {
        return new Tokens(lexer, list.subList(index, list.size()));
    }
}
