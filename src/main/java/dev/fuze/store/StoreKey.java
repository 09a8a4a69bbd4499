package dev.fuze.store;

import dev.fuze.pipeline.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The secret that encrypts the store: a setting, or else a file in the data folder. */
public record StoreKey(Settings settings) {

    private static final String SETTING = "fuze.encryptionKey";
    private static final String FILE = "encryption.key";

    public String findOrGenerate() {
        return settings.find(SETTING).orElseGet(() -> DataDirectory.of(settings).secret(FILE));
    }

    public Optional<String> find() {
        return settings.find(SETTING).isPresent() || Files.exists(file())
                ? Optional.of(findOrGenerate())
                : Optional.empty();
    }

    /** Where it is, in words. */
    public String place() {
        return settings.find(SETTING).isPresent() ? "the setting " + SETTING : file().toString();
    }

    private Path file() {
        return DataDirectory.pathOf(settings).resolve(FILE);
    }
}
