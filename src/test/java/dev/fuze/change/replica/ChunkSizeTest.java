package dev.fuze.change.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.change.Change;
import dev.fuze.change.TxData;
import dev.fuze.change.UidScheme;
import dev.fuze.message.Json;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChunkSizeTest {
    private static final UidScheme SCHEME = new UidScheme(List.of("ref"), List.of());
    private static final List<String> LETTERS = List.of("a", "\"", "\u0001", "\u20ac", "\ud83d\ude80");

    @Test
    void shouldFitEveryMessageIntoTheSmallestBrokerLimitAndLoseNothing() {
        for (int seed = 0; seed < 25; seed++) {
            var random = new Random(seed);
            var source = new MemoryGraph();
            Change change = source.change(() -> fill(source, random));

            List<Chunk> chunks = new Recorder(source, history(), List.of(new Outlet(SCHEME, Selection.ALL)))
                    .record(change, _ -> Stamps.read(null))
                    .getFirst();

            var target = new MemoryGraph();
            var merger = new Merger(target, history(), _ -> {});
            var block = new ByteArrayOutputStream();
            for (Chunk chunk : chunks) {
                Object message = List.of(chunk.payload().encode(), TxData.of(chunk.view(), SCHEME, 1));
                assertThat(Json.bytes(message).length).as("seed %d", seed).isLessThan(250_000);
                block.writeBytes(chunk.payload().slice());
                if (!chunk.payload().continues()) {
                    merger.apply(Block.decode(block.toByteArray()));
                    block.reset();
                }
            }
            assertThat(target.lines().equals(source.lines()))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }

    private static void fill(MemoryGraph graph, Random random) {
        String letter = LETTERS.get(random.nextInt(LETTERS.size()));
        String name = letter.repeat(1 << random.nextInt(7));
        int labels = random.nextInt(6);
        int properties = random.nextInt(12);
        Item previous = null;
        for (int i = 0; i < 200; i++) {
            Item node = graph.create(null);
            node.set(Field.property("ref"), name + i);
            IntStream.range(0, labels).forEach(label -> node.set(Field.label(name + label), true));
            IntStream.range(0, properties)
                    .forEach(key -> node.set(Field.property(name + key), letter.repeat(random.nextInt(40))));
            node.set(Field.property("text"), i == 7 ? letter.repeat(random.nextInt(200_000)) : null);
            if (previous != null) {
                graph.create(new Item.Link("TO", previous, node)).set(Field.property("ref"), name + i);
            }
            previous = node;
        }
    }

    private static History history() {
        var tombstones = new Tombstones();
        return new History(new StampClock("here", System::currentTimeMillis), tombstones, tombstones::add);
    }
}
