package dev.fuze.store;

import java.util.List;

/** Small documents, such as policies, by shelf and name. They are written even when the store is full. */
public interface Shelves {

    void put(String shelf, String name, byte[] document);

    void remove(String shelf, String name);

    List<byte[]> all(String shelf);
}
