package dev.fuze.change.replica;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.change.Change;
import dev.fuze.change.UidScheme;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two databases edit at random and hear of each other late, with clocks that disagree. */
class ConvergenceTest {
    private static final int HISTORIES = 2000;
    private static final Field KEY = Field.property("ref");
    private static final Outlet OUTLET = new Outlet(new UidScheme(List.of("ref"), List.of("Main")), Selection.ALL);

    /** What the two sides may do at once, beside editing, linking and deleting. */
    enum Contest {
        CREATE_THE_SAME_KEYS,
        CHANGE_KEYS_AND_LABELS
    }

    @ParameterizedTest
    @EnumSource
    void shouldEndWithEqualGraphs(Contest contest) {
        IntStream.range(0, HISTORIES).forEach(seed -> play(contest, seed));
    }

    static void play(Contest contest, int seed) {
        var world = new World(contest, new Random(seed));
        var a = new Database("a", world);
        var b = new Database("b", world);
        for (int step = 4 + world.random.nextInt(60); step > 0; step--) {
            boolean isA = world.random.nextBoolean();
            if (world.random.nextInt(3) == 0) {
                (isA ? a : b).receiveFrom(isA ? b : a, 1 + world.random.nextInt(3));
            } else {
                (isA ? a : b).write();
            }
        }
        a.receiveFrom(b, Integer.MAX_VALUE);
        b.receiveFrom(a, Integer.MAX_VALUE);

        assertThat(a.graph.lines()).as("seed %d:%n%s", seed, world.log).isEqualTo(b.graph.lines());
    }

    private static final class World {
        final StringBuilder log = new StringBuilder();
        final Contest contest;
        final Random random;
        long millis = 1000;
        long fresh = 100;

        World(Contest contest, Random random) {
            this.contest = contest;
            this.random = random;
        }
    }

    private static final class Database {
        final MemoryGraph graph = new MemoryGraph();
        final Queue<List<Chunk>> outbox = new ArrayDeque<>();
        final String name;
        final World world;
        final Random random;
        final History history;

        Database(String name, World world) {
            this.name = name;
            this.world = world;
            this.random = world.random;
            var tombstones = new Tombstones();
            int skew = random.nextInt(5);
            history = new History(new StampClock(name, () -> ++world.millis + skew), tombstones, tombstones::add);
        }

        void write() {
            Change change = graph.change(
                    () -> IntStream.rangeClosed(0, random.nextInt(5) / 3).forEach(_ -> edit()));
            if (!change.isEmpty()) {
                outbox.add(new Recorder(graph, history, List.of(OUTLET))
                        .record(change, entity -> graph.get(false, entity.id()).stamps())
                        .getFirst());
                world.log.append(name + " writes: " + graph.lines() + "\n");
            }
        }

        void receiveFrom(Database other, int transactions) {
            for (int i = 0; i < transactions && !other.outbox.isEmpty(); i++) {
                var merger = new Merger(graph, history, note -> world.log.append("  " + note + "\n"));
                other.outbox
                        .remove()
                        .forEach(chunk ->
                                merger.apply(Block.decode(chunk.payload().slice())));
                world.log.append(name + " receives: " + graph.lines() + "\n");
            }
        }

        private void edit() {
            List<Item> nodes = graph.all(false);
            if (nodes.isEmpty() || random.nextInt(5) == 0) {
                create(null);
                return;
            }
            List<Item> links = graph.all(true);
            Item item = any(links.isEmpty() || random.nextInt(3) > 0 ? nodes : links);
            boolean mayMove = world.contest == Contest.CHANGE_KEYS_AND_LABELS;
            switch (random.nextInt(7)) {
                case 0 -> item.delete();
                case 1 -> create(new Item.Link("TO", any(nodes), any(nodes)));
                case 2 -> item.set(KEY, mayMove ? ++world.fresh : item.get(KEY));
                case 3 -> {
                    Item node = any(nodes);
                    Field label = Field.label(any(mayMove ? List.of("Main", "Red", "Blue") : List.of("Red", "Blue")));
                    node.set(label, node.get(label) == null ? true : null);
                }
                default ->
                    item.set(Field.property(any(List.of("x", "y"))), random.nextInt(4) == 0 ? null : ++world.fresh);
            }
        }

        private void create(Item.@Nullable Link link) {
            long key = world.contest == Contest.CREATE_THE_SAME_KEYS ? random.nextInt(3) : ++world.fresh;
            var ref = new Ref(link != null, link == null ? "Main" : "TO", KEY.name(), key);
            if (graph.find(ref).stream().noneMatch(item -> Objects.equals(item.link(), link))) {
                Item item = graph.create(link);
                item.set(KEY, key);
                item.set(Field.label("Main"), link == null ? true : null);
                item.set(Field.property(any(List.of("x", "y"))), ++world.fresh);
            }
        }

        private <T> T any(List<T> items) {
            return items.get(random.nextInt(items.size()));
        }
    }
}
