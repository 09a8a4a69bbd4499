package dev.fuze.cypher;

/** Cypher's quoted names and string literals. */
final class Quoting {
    private static final String ESCAPES = "tbnrf'\"\\";
    private static final String ESCAPED = "\t\b\n\r\f'\"\\";

    private Quoting() {}

    static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static String readName(String token) {
        return token.startsWith("`") ? token.substring(1, token.length() - 1).replace("``", "`") : token;
    }

    static String string(String value, char quote) {
        return quote + value.replace("\\", "\\\\").replace(String.valueOf(quote), "\\" + quote) + quote;
    }

    static String readString(Syntax literal) {
        String token = literal.first().value;
        var value = new StringBuilder();
        int at = 1;
        while (at < token.length() - 1) {
            int escape = token.charAt(at) == '\\' ? ESCAPES.indexOf(token.charAt(at + 1)) : -1;
            value.append(escape < 0 ? token.charAt(at) : ESCAPED.charAt(escape));
            at += escape < 0 ? 1 : 2;
        }
        return value.toString();
    }
}
