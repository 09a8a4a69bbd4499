package dev.fuze.store.sqlite;

import dev.fuze.store.Sealer;
import dev.fuze.store.Shelves;
import java.util.List;

record SqliteShelves(Sqlite sqlite, Sealer sealer) implements Shelves {

    @Override
    public void put(String shelf, String name, byte[] document) {
        sqlite.update("INSERT OR REPLACE INTO shelf VALUES (?, ?, ?)", shelf, name, sealer.seal(document));
    }

    @Override
    public void remove(String shelf, String name) {
        sqlite.update("DELETE FROM shelf WHERE shelf = ? AND name = ?", shelf, name);
    }

    @Override
    public List<byte[]> all(String shelf) {
        return sqlite.query(
                "SELECT sealed FROM shelf WHERE shelf = ? ORDER BY name", row -> sealer.open(row.getBytes(1)), shelf);
    }
}
