package dev.fuze.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fuze.message.Binary;
import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * A file of everything in a store. After a line that names the format come sealed frames, each behind its length. A frame
 * has the backup's id, its own number and some {@link Item}s. The first and the last have none, so a wrong key, a cut and
 * a change each show as what they are.
 */
public record Backup(Path file, Sealer sealer) {

    private static final int FORMAT = 1;
    private static final String TITLE = "Fuze backup, format ";
    private static final byte[] HEADER = (TITLE + FORMAT + "\n").getBytes(UTF_8);
    private static final String UNFINISHED = "unfinished restore";

    /** A store that holds part of a backup would run policies without their queues. */
    public static void requireNoUnfinishedRestore(Store store) {
        if (!store.shelves().all(UNFINISHED).isEmpty()) {
            throw new Failure.Outage("a restore into this store did not finish; restore again, into an empty one");
        }
    }

    /** The file appears once it is whole and on disk, and replaces none. Gives the counts of what it holds. */
    public Map<String, Long> write(Store store) throws IOException {
        requireNoUnfinishedRestore(store);
        if (Files.exists(file)) {
            throw new IllegalArgumentException(file + " exists already");
        }
        Path folder = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
        Path draft = Files.createTempFile(folder, ".fuze-backup", ".part");
        try (var channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            var out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
            out.write(HEADER);
            var frames = new Frames(out);
            var counts = new TreeMap<String, Long>();
            frames.write();
            store.forEach(item -> {
                frames.add(item.encode());
                item.countIn(counts);
            });
            frames.end();
            out.flush();
            channel.force(true);
            Files.move(draft, file);
            return counts;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Reads the whole file, and throws if any of it is wrong. */
    public void verify() throws IOException {
        read(_ -> {});
    }

    /** Gives the counts of what it restored. */
    public Map<String, Long> restoreInto(Store store) throws IOException {
        store.forEach(_ -> {
            throw new IllegalArgumentException(
                    "the store is not empty, and a restore overwrites nothing; point fuze.data at a new folder");
        });
        var counts = new TreeMap<String, Long>();
        store.shelves().put(UNFINISHED, UNFINISHED, HEADER);
        read(items -> {
            Item.addAll(store, items);
            items.forEach(item -> item.countIn(counts));
        });
        store.shelves().remove(UNFINISHED, UNFINISHED);
        return counts;
    }

    private void read(Consumer<List<Item>> reader) throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            byte[] header = in.readNBytes(HEADER.length);
            if (!Arrays.equals(header, HEADER)) {
                throw fault(
                        new String(header, UTF_8).startsWith(TITLE) ? "needs a newer Fuze" : "is not a backup of Fuze");
            }
            String id = open(in, "was written with another key; give that one with --key-file")
                    .text();
            for (long number = 1; ; number++) {
                Binary.Reader frame = open(in, "is damaged");
                if (!frame.text().equals(id) || frame.number() != number) {
                    throw fault("is damaged");
                }
                List<Item> items = frame.list(() -> Item.decode(frame.bytes()));
                if (items.isEmpty()) {
                    return;
                }
                reader.accept(items);
            }
        } catch (EOFException _) {
            throw fault("is cut short");
        }
    }

    private Binary.Reader open(DataInputStream in, String otherwise) throws IOException {
        int length = in.readInt();
        if (length < Sealer.OVERHEAD || length > Files.size(file)) {
            throw fault("is damaged or cut short");
        }
        byte[] sealed = new byte[length];
        in.readFully(sealed);
        try {
            return new Binary.Reader(sealer.open(sealed), FORMAT);
        } catch (Failure.Outage _) {
            throw fault(otherwise);
        }
    }

    private IllegalArgumentException fault(String words) {
        return new IllegalArgumentException(file + " " + words);
    }

    private final class Frames {
        private final String id = UUID.randomUUID().toString();
        private final List<byte[]> items = new ArrayList<>();
        private final DataOutputStream out;
        private long number;
        private long bytes;

        Frames(DataOutputStream out) {
            this.out = out;
        }

        void add(byte[] item) {
            items.add(item);
            bytes += item.length;
            if (bytes >= Limits.BATCH_BYTES) {
                write();
            }
        }

        void end() {
            if (!items.isEmpty()) {
                write();
            }
            write();
        }

        void write() {
            var frame = new Binary.Writer(FORMAT).text(id).number(number++);
            byte[] sealed = sealer.seal(frame.list(items, frame::bytes).toBytes());
            items.clear();
            bytes = 0;
            try {
                out.writeInt(sealed.length);
                out.write(sealed);
            } catch (IOException e) {
                throw new Failure.Outage(file + " cannot be written", e);
            }
        }
    }
}
