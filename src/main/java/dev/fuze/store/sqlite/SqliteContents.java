package dev.fuze.store.sqlite;

import dev.fuze.message.Batch;
import dev.fuze.message.EnvelopeCodec;
import dev.fuze.store.Item;
import dev.fuze.store.Matches;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.store.RequestStore;
import dev.fuze.store.Sealer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Reads every table as {@link Item}s. */
record SqliteContents(Sqlite sqlite, Sealer sealer, Matches matches) {

    private record Table(String name, String columns, Sqlite.RowReader<Item> reader) {}

    void forEach(Consumer<Item> action) {
        List<Table> tables = tables();
        var unread = new TreeSet<>(sqlite.query(
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
                row -> row.getString(1)));
        unread.removeAll(List.of("matches", "match_entity"));
        tables.forEach(table -> unread.remove(table.name()));
        if (!unread.isEmpty()) {
            throw new IllegalStateException("a backup would leave out the tables " + unread);
        }
        tables.forEach(table ->
                sqlite.query("SELECT sealed, " + table.columns() + " FROM " + table.name() + " ORDER BY rowid", row -> {
                    action.accept(table.reader().read(row));
                    return true;
                }));
        sqlite.query("SELECT DISTINCT policy FROM matches", row -> row.getString(1))
                .forEach(policy -> forEachMatch(policy, action));
    }

    private void forEachMatch(String policy, Consumer<Item> action) {
        for (var page = matches.page(policy, "");
                !page.isEmpty();
                page = matches.page(policy, page.getLast().key())) {
            page.forEach(match -> action.accept(new Item.Match(policy, match)));
        }
    }

    @SuppressWarnings("EnumOrdinal") // the stored form of a state
    private List<Table> tables() {
        return List.of(
                new Table(
                        "shelf",
                        "shelf, name",
                        row -> new Item.Document(row.getString(2), row.getString(3), open(row))),
                new Table(
                        "backlog",
                        "policy, lane",
                        row -> new Item.Waiting(
                                row.getString(2), new Batch(EnvelopeCodec.decode(open(row)), row.getString(3)))),
                new Table("quarantine", "id", row -> new Item.Quarantined(QuarantineEntry.decode(open(row)))),
                new Table(
                        "request",
                        "id, state",
                        row -> new Item.Request(new RequestStore.Stored(
                                row.getString(2), RequestStore.State.values()[row.getInt(3)], open(row)))));
    }

    private byte[] open(ResultSet row) throws SQLException {
        return sealer.open(row.getBytes(1));
    }
}
