package dev.fuze.message;

import org.jspecify.annotations.Nullable;

/** A failure, classified once, where it happens. Its message is shown to operators and holds no secret. */
public abstract sealed class Failure extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private Failure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The words of a failure, or of the innermost cause that has any. */
    public static String describe(Throwable error) {
        String words = error.getClass().getSimpleName();
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause.getMessage() != null) {
                words = cause.getMessage();
            }
            if (cause instanceof Failure) {
                break;
            }
        }
        return words;
    }

    /** A server is down, refuses us or lacks something. The data is good: wait and try again. */
    public static non-sealed class Outage extends Failure {
        private static final long serialVersionUID = 1L;

        public Outage(String message) {
            super(message, null);
        }

        public Outage(String what, Throwable cause) {
            super(what + ": " + describe(cause), cause);
        }
    }

    /** A deadlock or a lock timeout: try again at once. */
    public static final class Conflict extends Failure {
        private static final long serialVersionUID = 1L;

        public Conflict(Throwable cause) {
            super(describe(cause), cause);
        }
    }

    /** This message can never succeed: quarantine it and go on. */
    public static final class BadData extends Failure {
        private static final long serialVersionUID = 1L;

        private final String code;

        public BadData(String code, String message) {
            super(message, null);
            this.code = code;
        }

        /** Neo4j's status code, or one of Fuze's own such as {@code Fuze.NotJson}. */
        public String code() {
            return code;
        }
    }
}
