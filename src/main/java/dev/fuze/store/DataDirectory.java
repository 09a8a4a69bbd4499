package dev.fuze.store;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The folder that {@code fuze.data} names. Only its owner can read it. */
public record DataDirectory(Path path) {

    public static Path pathOf(Settings settings) {
        return Path.of(settings.find("fuze.data").orElse("fuze-data")).toAbsolutePath();
    }

    /** Makes the folder if it is missing. */
    public static DataDirectory of(Settings settings) {
        Path path = pathOf(settings);
        try {
            if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(
                        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
            return new DataDirectory(Files.createDirectories(path));
        } catch (IOException e) {
            throw new Failure.Outage("the data folder cannot be made", e);
        }
    }

    /** The secret in this file, which is generated the first time. */
    public String secret(String fileName) {
        Path file = path.resolve(fileName);
        try {
            if (Files.notExists(file)) {
                byte[] random = new byte[32];
                new SecureRandom().nextBytes(random);
                // A temporary file is its owner's alone, and the move leaves no half-written secret.
                Path draft = Files.createTempFile(path, fileName, ".new");
                Files.writeString(draft, HexFormat.of().formatHex(random) + "\n", StandardOpenOption.SYNC);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new Failure.Outage(file + " cannot be used", e);
        }
    }
}
