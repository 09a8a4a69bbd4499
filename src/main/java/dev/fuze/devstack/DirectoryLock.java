package dev.fuze.devstack;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps a second stack out of a directory. The system releases it however this process ends. */
final class DirectoryLock implements AutoCloseable {
    private final FileChannel channel;

    DirectoryLock(Path dir) {
        try {
            channel = FileChannel.open(Files.createDirectories(dir).resolve("dev.lock"), CREATE, WRITE);
            if (!acquire()) {
                channel.close();
                throw new DevStackException(
                        "Another fuze dev is using " + dir + ". Stop it, or choose another directory with --data");
            }
        } catch (IOException e) {
            throw new DevStackException("Cannot use " + dir, e);
        }
    }

    private boolean acquire() throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            return false;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new DevStackException("Cannot release the directory", e);
        }
    }
}
