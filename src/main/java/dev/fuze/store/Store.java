package dev.fuze.store;

/** Fuze's durable state. Each write is on disk when it returns, and a store that cannot be written is an outage. */
public interface Store extends AutoCloseable {

    Shelves shelves();

    Backlogs backlogs();

    QuarantineStore quarantine();

    RequestStore requests();

    Matches matches();

    @Override
    void close();
}
