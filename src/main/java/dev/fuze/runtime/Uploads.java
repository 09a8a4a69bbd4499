package dev.fuze.runtime;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.ingest.IngestFolder;
import dev.fuze.message.Failure;
import dev.fuze.policy.InvalidDocumentException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;

/** Takes files into the ingest folder's {@code uploads}, a piece at a time. */
public record Uploads(CamelContext camel) {

    /** The path is the one to give a {@code FileIngest}. */
    public record Upload(String path, long size) {}

    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,99}");

    public static String pathOf(String name) {
        return "uploads/" + name;
    }

    /** The file ends with this piece afterwards, and is on disk. */
    public Upload write(String name, long offset, byte[] piece) {
        Path file = fileOf(name);
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            if (offset > (Files.exists(file) ? Files.size(file) : 0)) {
                throw new InvalidDocumentException("offset", "lies beyond the end of the file");
            }
            try (var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                Channels.newOutputStream(channel.truncate(offset).position(offset))
                        .write(piece);
                channel.force(true);
                return new Upload(pathOf(name), channel.size());
            }
        } catch (IOException e) {
            throw new Failure.Outage("the ingest folder cannot be written", e);
        }
    }

    public void delete(String name) {
        try {
            Files.deleteIfExists(fileOf(name));
        } catch (IOException e) {
            throw new Failure.Outage("the upload cannot be deleted", e);
        }
    }

    private Path fileOf(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new InvalidDocumentException(
                    "name", "must be up to 100 letters, digits, dots, dashes and underscores");
        }
        return IngestFolder.of(FuzeComponent.of(camel).settings()).resolve(pathOf(name));
    }
}
