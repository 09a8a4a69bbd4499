package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Settings;
import dev.fuze.store.Matches;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.store.RequestStore;
import dev.fuze.store.Store;
import dev.fuze.store.sqlite.SqliteStore;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {

    private static final byte[] SECRET = "hunter2".getBytes(UTF_8);

    @TempDir
    Path folder;

    private Path backup;

    @BeforeEach
    void fillAStore() throws IOException {
        backup = folder.resolve("fuze.backup");
        try (Store store = open("old")) {
            store.matches()
                    .update("default/q", List.of(), List.of(new Matches.Match("k", List.of(7L), SECRET)), Batch.EMPTY);
            store.shelves().put("notes", "a", SECRET);
            for (int i = 0; i < 4; i++) {
                var keyed = new Envelope("m" + i, new byte[i << 20], SECRET, "s", null, i, Map.of("topic", "t"));
                store.backlogs()
                        .append(
                                "default/p",
                                new Batch(List.of(keyed, Envelope.of("t" + i, null, "s")), "lane " + i % 2));
                var rejection = new Rejection(Envelope.of("q" + i, SECRET, "s"), new Failure.BadData("Code", "why"));
                store.quarantine().add(List.of(QuarantineEntry.of("default/p", "distribution", "step", "", rejection)));
            }
            store.requests()
                    .save(Stream.of(RequestStore.State.values())
                            .map(state -> new RequestStore.Stored(state.name(), state, SECRET))
                            .toList());
        }
    }

    @Test
    void shouldCarryEverythingToAStoreWithAnotherKey() throws IOException {
        assertThat(Cli.run("backup", backup, "--config", config("old")).ok())
                .contains("queued messages: 8", "quarantined messages: 4", "requests: 3", oldKey().toString());
        assertThat(new String(Files.readAllBytes(backup), UTF_8))
                .doesNotContain("hunter2", Files.readString(oldKey()).strip());

        assertThat(restore("new").ok())
                .contains(folder.resolve("new/encryption.key").toString());

        assertThat(contents("new")).hasSize(13).isEqualTo(contents("old"));
        assertThat(folder.resolve("new/encryption.key")).content().isNotEqualTo(Files.readString(oldKey()));
        try (Store store = open("new")) {
            assertThat(store.requests().states(List.of("CALLED", "FINISHED")))
                    .containsOnly(
                            Map.entry("CALLED", RequestStore.State.CALLED),
                            Map.entry("FINISHED", RequestStore.State.FINISHED));
            assertThat(store.backlogs().peek("default/p", "lane 1").batch().envelopes())
                    .extracting(Envelope::id)
                    .containsExactly("m1", "t1", "m3", "t3");
        }
    }

    @Test
    void shouldOverwriteNothing() throws IOException {
        Cli.run("backup", backup, "--config", config("old")).ok();

        assertThat(Cli.run("backup", backup, "--config", config("old")).error(1))
                .contains("exists already");
        assertThat(restore("old").error(1)).contains("not empty");
        assertThat(contents("old")).hasSize(13);
    }

    @Test
    void shouldBackUpOnlyAStoreThatIsThereAndAtRest() throws IOException {
        assertThat(Cli.run("backup", backup, "--config", config("absent")).error(1))
                .contains("there is no store");
        try (Store _ = open("old")) {
            assertThat(Cli.run("backup", backup, "--config", config("old")).error(1))
                    .contains("in use", "stop");
        }
        Files.writeString(oldKey(), "another");
        assertThat(Cli.run("backup", backup, "--config", config("old")).error(1))
                .contains("another key");
        assertThat(folder).isDirectoryNotContaining("glob:**backup*");
    }

    @Test
    void shouldRestoreNothingOfABadFile() throws IOException {
        Cli.run("backup", backup, "--config", config("old")).ok();
        byte[] whole = Files.readAllBytes(backup);
        assertThat(Cli.run("restore", backup, "--config", config("new")).error(1))
                .contains("--key-file");

        Files.write(backup, Arrays.copyOf(whole, whole.length - 1));
        assertThat(restore("new").error(1)).contains("cut short");
        whole[whole.length / 2] ^= 1;
        Files.write(backup, whole);
        assertThat(restore("new").error(1)).contains("damaged");
        Files.writeString(oldKey(), "another");
        assertThat(restore("new").error(1)).contains("another key");
        Files.writeString(backup, "Fuze backup, format 2\n");
        assertThat(restore("new").error(1)).contains("newer Fuze");
        Files.writeString(backup, "{}");
        assertThat(restore("new").error(1)).contains("not a backup");
        assertThat(folder.resolve("new")).doesNotExist();
    }

    @Test
    void shouldNotStartOnHalfARestore() throws IOException {
        Cli.run("backup", backup, "--config", config("old")).ok();
        Path small = Files.writeString(
                config("new"), "\nfuze.store.maxBytes=1000000", java.nio.file.StandardOpenOption.APPEND);

        assertThat(Cli.run("restore", backup, "--config", small, "--key-file", oldKey())
                        .error(1))
                .contains("the store is full");
        assertThatThrownBy(() -> new TestFuze(TestFuze.settings(folder.resolve("new"))))
                .hasMessageContaining("did not finish");
    }

    private Cli restore(String store) throws IOException {
        return Cli.run("restore", backup, "--config", config(store), "--key-file", oldKey());
    }

    private List<ByteBuffer> contents(String name) throws IOException {
        var items = new ArrayList<ByteBuffer>();
        try (Store store = open(name)) {
            store.forEach(item -> items.add(ByteBuffer.wrap(item.encode())));
        }
        return items;
    }

    private Path oldKey() {
        return folder.resolve("old/encryption.key");
    }

    private Store open(String name) throws IOException {
        return new SqliteStore(new Settings(Settings.read(config(name)), Map.of()));
    }

    private Path config(String name) throws IOException {
        return Files.writeString(folder.resolve(name + ".properties"), "fuze.data=" + folder.resolve(name));
    }
}
