package dev.fuze.devstack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.camel.tooling.maven.MavenDownloader;
import org.apache.camel.tooling.maven.MavenDownloaderImpl;
import org.apache.camel.tooling.maven.MavenResolutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Resolves a classpath with the user's Maven settings, and remembers it for as long as its jars exist. */
public final class MavenJars {
    private static final Logger LOG = LoggerFactory.getLogger(MavenJars.class);
    private static final Path CACHE = Path.of(System.getProperty("user.home"), ".cache", "fuze", "classpaths-v1");

    private MavenJars() {}

    /** The jars of these {@code group:artifact:version} coordinates and of all that they depend on. */
    public static List<Path> resolve(String... coordinates) {
        String wanted = String.join(", ", coordinates);
        Path cached =
                CACHE.resolve(UUID.nameUUIDFromBytes(wanted.getBytes(UTF_8)).toString());
        try {
            if (!Files.exists(cached) || !read(cached).stream().allMatch(Files::exists)) {
                LOG.info("Fetching {} (first use only)", wanted);
                var jars = Downloader.SHARED.resolveArtifacts(List.of(coordinates), Set.of(), true, false).stream()
                        .map(artifact -> artifact.getFile().getAbsolutePath())
                        .toList();
                PrivateFiles.write(cached, String.join("\n", jars));
            }
            return read(cached);
        } catch (IOException | MavenResolutionException e) {
            throw new DevStackException("Cannot fetch " + wanted, e);
        }
    }

    private static List<Path> read(Path cached) throws IOException {
        return Files.readAllLines(cached).stream().map(Path::of).toList();
    }

    /** Loaded on first use, so that a warm start never pays for Maven. */
    private static final class Downloader {
        static final MavenDownloader SHARED = create();

        private static MavenDownloader create() {
            var downloader = new MavenDownloaderImpl();
            downloader.setMavenApacheSnapshotEnabled(false);
            downloader.build();
            return downloader;
        }
    }
}
