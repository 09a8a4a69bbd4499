package dev.fuze.devstack;

/** A local server cannot do what was asked. The message is written for the person at the terminal. */
public final class DevStackException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DevStackException(String message) {
        super(message);
    }

    DevStackException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
    }
}
