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
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = {
            "Reads a backup into a stopped Fuze's empty store.",
            "The store keeps its own key, or gets a new one; the backup's key only opens the file."
        })
final class RestoreCommand implements Callable<Integer> {

    @Parameters(paramLabel = "FILE", description = "What 'fuze backup' wrote.")
    Path file = Path.of("");

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "Holds the backup's key, as encryption.key does. Default: this store's key.")
    @Nullable
    Path keyFile;

    @Mixin
    Configuration configuration = new Configuration();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        Settings settings = configuration.settings();
        var key = new StoreKey(settings);
        String secret = keyFile != null
                ? Files.readString(keyFile).strip()
                : key.find()
                        .orElseThrow(
                                () -> new IllegalArgumentException(
                                        "the backup's key is needed: give --key-file with the encryption.key of the store that it came from, or set fuze.encryptionKey"));
        var backup = new Backup(file, new Sealer(secret));
        backup.verify();
        try (Store store = new SqliteStore(settings)) {
            var result = new BackupCommand.Result(file, backup.restoreInto(store), key.place());
            output.result(
                    result.toJson(), """
                    Restored %s (%s) into %s.
                    The store is encrypted with the key in %s.
                    Policies that were active will run when Fuze starts.""".formatted(file, result.inWords(), SqliteStore.fileOf(settings), key.place()));
        }
        return 0;
    }
}
