package dev.fuze.cli;

import dev.fuze.pipeline.Settings;
import dev.fuze.store.Backup;
import dev.fuze.store.Sealer;
import dev.fuze.store.Store;
import dev.fuze.store.StoreKey;
import dev.fuze.store.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = {
            "Writes a stopped Fuze's policies, queues, requests and quarantine to a file.",
            "The file is encrypted with the store's key, and does not hold that key."
        })
final class BackupCommand implements Callable<Integer> {

    /** What a backup or a restore carried, and where the store's key is. */
    record Result(Path file, Map<String, Long> carried, String key) {

        String inWords() {
            return carried.isEmpty()
                    ? "an empty store"
                    : carried.entrySet().stream()
                            .map(part -> part.getKey() + ": " + part.getValue())
                            .collect(Collectors.joining(", "));
        }

        Map<String, Object> toJson() {
            return new TreeMap<>(Map.of("file", file.toString(), "carried", carried, "key", key));
        }
    }

    @Parameters(paramLabel = "FILE", description = "A file that does not exist yet.")
    Path file = Path.of("");

    @Mixin
    Configuration configuration = new Configuration();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        Settings settings = configuration.settings();
        var key = new StoreKey(settings);
        if (Files.notExists(SqliteStore.fileOf(settings))) {
            throw new IllegalArgumentException(
                    "there is no store at " + SqliteStore.fileOf(settings) + "; give --config, or set FUZE_DATA");
        }
        var sealer = new Sealer(key.find()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the store's key is missing: set fuze.encryptionKey, or put back " + key.place())));
        try (Store store = new SqliteStore(settings)) {
            var result = new Result(file, new Backup(file, sealer).write(store), key.place());
            output.result(result.toJson(), """
                    Wrote %s (%s).
                    It is encrypted with the key in %s, which it does not hold.
                    Keep a copy of that key in another place: without it, the backup cannot be restored.""".formatted(file, result.inWords(), key.place()));
        }
        return 0;
    }
}
