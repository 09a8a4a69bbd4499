package dev.fuze.store.sqlite;

import dev.fuze.message.Failure;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** The one connection to the file. It holds the file's lock, so that a second Fuze cannot use the same store. */
final class Sqlite implements AutoCloseable {

    /** Reads the current row. */
    @FunctionalInterface
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private record Write(Runnable work, Runnable committed, CompletableFuture<Boolean> done) {}

    private static final double RESERVE = 2;

    private final Queue<Write> waiting = new ConcurrentLinkedQueue<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Connection connection;
    private final Path file;
    private final long maxBytes;

    Sqlite(Path file, long maxBytes) {
        this.file = file;
        this.maxBytes = maxBytes;
        var config = new SQLiteConfig();
        config.setLockingMode(SQLiteConfig.LockingMode.EXCLUSIVE);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setGetGeneratedKeys(false);
        config.setBusyTimeout(1000);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw outage(e);
        }
        query("PRAGMA journal_mode = WAL", row -> row.getString(1));
    }

    /** Runs the work whole or not at all, and alone. Threads that wait meanwhile share the next write to disk. */
    void transaction(Runnable work) {
        transaction(work, () -> {});
    }

    /** As above. {@code committed} runs before any other statement does. */
    void transaction(Runnable work, Runnable committed) {
        var write = new Write(work, committed, new CompletableFuture<>());
        waiting.add(write);
        exclusively(() -> {
            if (!write.done().isDone()) {
                commit(Stream.generate(waiting::poll)
                        .takeWhile(Objects::nonNull)
                        .toList());
            }
        });
        if (write.done().state() == Future.State.FAILED) {
            throw (RuntimeException) write.done().exceptionNow();
        } else if (!write.done().isDone()) {
            throw new Failure.Outage("a write to the store was cut short");
        }
    }

    private void commit(List<Write> writes) {
        try {
            update("BEGIN IMMEDIATE");
            writes.forEach(write -> write.work().run());
            update("COMMIT");
        } catch (RuntimeException e) {
            rollBack(e);
            if (writes.size() == 1) {
                writes.getFirst().done().completeExceptionally(e);
            } else {
                writes.forEach(write -> commit(List.of(write)));
            }
            return;
        }
        for (Write write : writes) {
            write.committed().run();
            write.done().complete(true);
        }
    }

    /** Runs the work with no other thread's statement in between. */
    void exclusively(Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    int update(String sql, @Nullable Object... arguments) {
        return with(sql, arguments, PreparedStatement::executeUpdate);
    }

    /** Runs one statement for each list of arguments. */
    void updateAll(String sql, List<Object[]> rows) {
        with(sql, new Object[0], statement -> {
            for (Object[] row : rows) {
                bind(statement, row);
                statement.addBatch();
            }
            return statement.executeBatch();
        });
    }

    <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
        return queryWhile(sql, reader, _ -> true, arguments);
    }

    /** Stops after the first row for which {@code more} is false. */
    <T> List<T> queryWhile(String sql, RowReader<T> reader, Predicate<T> more, @Nullable Object... arguments) {
        return with(sql, arguments, statement -> {
            var found = new ArrayList<T>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    found.add(reader.read(rows));
                    if (!more.test(found.getLast())) {
                        break;
                    }
                }
            }
            return found;
        });
    }

    long number(String sql, @Nullable Object... arguments) {
        return query(sql, row -> row.getLong(1), arguments).getFirst();
    }

    /** How full the store is, where 1 is its limit. */
    double fullness() {
        long pages = number("PRAGMA page_count") - number("PRAGMA freelist_count");
        return (double) (pages * number("PRAGMA page_size")) / maxBytes;
    }

    void requireRoom() {
        requireBelow(1);
    }

    /** For the writes without which a full store could never drain. */
    void requireReserve() {
        requireBelow(RESERVE);
    }

    private void requireBelow(double limit) {
        if (fullness() >= limit) {
            throw new Failure.Outage("the store is full: it has reached fuze.store.maxBytes (" + maxBytes + ")");
        }
    }

    @Override
    public void close() {
        exclusively(() -> {
            try {
                connection.close();
            } catch (SQLException e) {
                throw outage(e);
            }
        });
    }

    @FunctionalInterface
    private interface Use<T> {
        T apply(PreparedStatement statement) throws SQLException;
    }

    private <T> T with(String sql, @Nullable Object[] arguments, Use<T> use) {
        lock.lock();
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            return use.apply(statement);
        } catch (SQLException e) {
            throw outage(e);
        } finally {
            lock.unlock();
        }
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
    }

    private void rollBack(RuntimeException cause) {
        try {
            update("ROLLBACK");
        } catch (Failure.Outage alreadyRolledBack) {
            cause.addSuppressed(alreadyRolledBack);
        }
    }

    private Failure.Outage outage(SQLException error) {
        return error.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code
                ? new Failure.Outage("the store " + file + " is in use by another Fuze; stop that one first")
                : new Failure.Outage("the store " + file + " cannot be used", error);
    }
}
