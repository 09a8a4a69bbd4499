package dev.fuze.store;

import java.util.function.Consumer;

/** Fuze's durable state. Each write is on disk when it returns, and a store that cannot be written is an outage. */
public interface Store extends AutoCloseable {

    Shelves shelves();

    Backlogs backlogs();

    QuarantineStore quarantine();

    RequestStore requests();

    /** Gives everything that the store holds, each queue in its order. Nothing else may use the store meanwhile. */
    void forEach(Consumer<Item> action);

    Matches matches();

    @Override
    void close();
}
