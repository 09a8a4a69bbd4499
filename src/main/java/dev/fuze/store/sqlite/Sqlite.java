package dev.fuze.store.sqlite;

import dev.fuze.message.Failure;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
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

    /** Runs the work as one transaction, and alone. */
    void transaction(Runnable work) {
        lock.lock();
        try {
            update("BEGIN IMMEDIATE");
            try {
                work.run();
                update("COMMIT");
            } catch (RuntimeException e) {
                rollBack(e);
                throw e;
            }
        } finally {
            lock.unlock();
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

    void requireRoom() {
        long used = number("SELECT (page_count - freelist_count) * page_size"
                + " FROM pragma_page_count, pragma_freelist_count, pragma_page_size");
        if (used >= maxBytes) {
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
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i]);
            }
            return use.apply(statement);
        } catch (SQLException e) {
            throw outage(e);
        } finally {
            lock.unlock();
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
                ? new Failure.Outage("the store " + file + " is in use by another Fuze")
                : new Failure.Outage("the store " + file + " cannot be used", error);
    }
}
