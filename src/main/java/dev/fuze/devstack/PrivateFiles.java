package dev.fuze.devstack;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Properties;

/** Writes files that only their owner can read and that nobody sees half written. */
final class PrivateFiles {
    private PrivateFiles() {}

    static Path write(Path file, String text) {
        try {
            Path folder = Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            // A temporary file is created owner-only, and keeps that through the move.
            Path draft = Files.writeString(Files.createTempFile(folder, ".", ".tmp"), text);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return file;
        } catch (IOException e) {
            throw new DevStackException("Cannot write " + file, e);
        }
    }

    static Path write(Path file, Map<?, ?> entries) {
        var properties = new Properties();
        entries.forEach((key, value) -> properties.setProperty(key.toString(), value.toString()));
        var text = new StringWriter();
        try {
            properties.store(text, null);
        } catch (IOException e) {
            throw new DevStackException("Cannot write " + file, e);
        }
        // Only a key needs its colons escaped, and these keys have none. Plain addresses can be copied.
        return write(file, text.toString().replace("\\:", ":"));
    }
}
