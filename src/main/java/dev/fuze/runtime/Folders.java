package dev.fuze.runtime;

import dev.fuze.component.FuzeComponent;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.spi.PropertiesSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the user's folders of policies and routes and, if asked to, loads them again when they change. */
public final class Folders {

    public static final String POLICIES = "fuze.policies";
    public static final String ROUTES = "fuze.routes";
    public static final String RELOAD = "fuze.reload";

    private static final Logger LOG = LoggerFactory.getLogger(Folders.class);
    private static final long LOOK_EVERY_MILLIS = 500;

    /** Lets a route say {@code {{name}}} for any setting. */
    private record Placeholders(Settings settings) implements PropertiesSource {
        @Override
        public String getName() {
            return "settings";
        }

        @Override
        public @Nullable String getProperty(String name) {
            return settings.find(name).orElse(null);
        }
    }

    private final Settings settings;
    private final PolicyFolder policies;
    private final UserRoutes routes;
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().factory());

    Folders(FuzeComponent fuze, Policies policies, RouteGroups groups) {
        this.settings = fuze.settings();
        this.policies = new PolicyFolder(policies, fuze.store().shelves());
        this.routes = new UserRoutes(fuze.getCamelContext(), groups);
        fuze.getCamelContext().getPropertiesComponent().addPropertiesSource(new Placeholders(settings));
    }

    void loadPolicies() {
        settings.find(POLICIES)
                .map(Path::of)
                .ifPresent(folder -> follow(folder, PolicyFile::in, _ -> policies.load(folder)));
    }

    void loadRoutes() {
        settings.find(ROUTES).map(Path::of).ifPresent(folder -> follow(folder, UserRoutes::in, routes::replace));
    }

    void close() {
        watcher.close();
        routes.stop();
    }

    /** In the order of their names. Hidden ones are an editor's, git's, or a mounted volume's earlier versions. */
    static List<Path> list(Path folder, int depth, Pattern extension) {
        if (!Files.isDirectory(folder)) {
            throw new Failure.Outage(folder + " is not a folder");
        }
        try (Stream<Path> paths = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> extension.matcher(path.toString()).find() && !Files.isDirectory(path))
                    .filter(path -> !("/" + folder.relativize(path)).contains("/."))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new Failure.Outage(folder + " cannot be read", e);
        }
    }

    /** Contents are compared, which works on every file system and with every editor's way of saving. */
    private void follow(Path folder, Function<Path, List<Path>> lister, Consumer<Map<Path, ByteBuffer>> loader) {
        Map<Path, ByteBuffer> first = contents(lister.apply(folder));
        loader.accept(first);
        LOG.info("Loaded {} file(s) from {}", first.size(), folder);
        if (!settings.find(RELOAD).map(Boolean::parseBoolean).orElse(false)) {
            return;
        }
        var seen = new AtomicReference<>(first);
        var trouble = new AtomicReference<>("");
        Runnable look = () -> {
            try {
                Map<Path, ByteBuffer> now = contents(lister.apply(folder));
                if (!now.equals(seen.getAndSet(now))) {
                    trouble.set("");
                    loader.accept(now);
                    LOG.info("Reloaded {}", folder);
                }
            } catch (RuntimeException e) {
                String cause = Failure.describe(e);
                if (!cause.equals(trouble.getAndSet(cause))) {
                    LOG.error("{} was not reloaded, and what ran before goes on: {}", folder, cause);
                }
            }
        };
        var _ = watcher.scheduleWithFixedDelay(look, LOOK_EVERY_MILLIS, LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
    }

    private static Map<Path, ByteBuffer> contents(List<Path> files) {
        var contents = new TreeMap<Path, ByteBuffer>();
        for (Path file : files) {
            try {
                contents.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
            } catch (IOException _) {
                throw new Failure.Outage(file + " cannot be read");
            }
        }
        return contents;
    }
}
