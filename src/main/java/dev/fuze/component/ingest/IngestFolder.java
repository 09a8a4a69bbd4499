package dev.fuze.component.ingest;

import static java.util.Objects.requireNonNull;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import dev.fuze.store.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The only folder whose files streams may read and write. A path that leaves it is {@link Failure.BadData}. */
public record IngestFolder(Path root, Path data) {

    private static final String SETTING = "fuze.ingest.folder";

    public static IngestFolder of(Settings settings) {
        try {
            Path data = DataDirectory.of(settings).path().toRealPath();
            Path root = settings.find(SETTING).map(Path::of).orElse(data.resolve("ingest"));
            return new IngestFolder(
                    (Files.isDirectory(root) ? root : Files.createDirectories(root)).toRealPath(), data);
        } catch (IOException e) {
            throw new Failure.Outage("the folder of " + SETTING + " cannot be used", e);
        }
    }

    public Path existing(String path) {
        Path file = resolve(path);
        if (!Files.isRegularFile(file)) {
            throw refused("there is no such file in " + root);
        }
        return file;
    }

    /** Follows links as far as the path exists. */
    public Path resolve(String path) {
        try {
            Path given = root.resolve(path).normalize();
            Path known = given;
            while (!Files.exists(known, LinkOption.NOFOLLOW_LINKS)) {
                known = requireNonNull(known.getParent());
            }
            Path file = known.toRealPath().resolve(known.relativize(given));
            // Fuze's token and key stay out of reach even if the ingest folder holds the data folder.
            if (file.startsWith(root) && !data.equals(file.getParent()) && !Files.isDirectory(file)) {
                return file;
            }
        } catch (IOException | InvalidPathException _) {
            // The same answer, so that it tells nothing of what lies outside.
        }
        throw refused("it must be a file inside " + root + ", which " + SETTING + " names");
    }

    private static Failure.BadData refused(String why) {
        return new Failure.BadData("Fuze.BadPath", why);
    }
}
