package dev.fuze.policy;

import java.util.Locale;

/** The kinds of broker. */
public enum Broker {
    KAFKA,
    RABBITMQ,
    SQS;

    /** The connection that an endpoint uses unless it names another. */
    public String defaultConnection() {
        return name().toLowerCase(Locale.ROOT);
    }
}
