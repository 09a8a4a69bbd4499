package dev.fuze.cypher;

/** Text that is not one valid Cypher statement. The message says where, counting lines and columns from 1. */
public final class InvalidCypherException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int offset;

    InvalidCypherException(String problem, String text, int offset) {
        super(problem + " at " + position(text, offset));
        this.offset = offset;
    }

    int offset() {
        return offset;
    }

    private static String position(String text, int offset) {
        long line = 1 + text.chars().limit(offset).filter(c -> c == '\n').count();
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        return "line " + line + ", column " + (1 + text.codePointCount(lineStart, offset));
    }
}
