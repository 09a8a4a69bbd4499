package dev.fuze.standing;

import static dev.fuze.testing.StandingApi.standing;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** After any writes, results minus cancellations are what the pattern gives as a plain query. */
class RandomWritesIT extends OnOneFuze {

    private static final long SEED = Long.getLong("fuze.seed", 6);
    private static final int ROUNDS = 4;
    private static final int WRITERS = 2;
    private static final int WRITES = 40;
    private static final int KEYS = 10;

    private static final List<String> PATTERNS = List.of(
            "MATCH (a:#A) WHERE a.x > 0 OR a:#B RETURN a.k AS k, a.y AS y",
            "MATCH (a:#A)-[:R]->(b:#B {x: 1}) RETURN DISTINCT id(a) AS a",
            "MATCH (a:#A)-[r:R]->(b)<-[:S]-(c:#B) WHERE r.w > 0 AND c.y IS NOT NULL RETURN DISTINCT id(b) AS b",
            "MATCH (a:#)-[r:R|S]->(b:#)-[:R]->(c:#A) WHERE a.x <= c.x OR r.w = 2 RETURN a.k AS a, r.w AS w, c.y AS y",
            "MATCH (a:#&!#A)-[:S]-(b)-[:R]->(a) RETURN id(a) AS a, size(keys(b)) AS b");

    /** A start in which every pattern has matches. */
    private static final String RING = """
            UNWIND range(0, %d) AS k CREATE (n:#:#B {k: k, x: 1, y: k})
            FOREACH (even IN range(1, 1 - k %% 2) | SET n:#A)
            WITH collect(n) AS ring UNWIND range(0, size(ring) - 1) AS i WITH ring[i - 1] AS a, ring[i] AS b
            CREATE (a)-[:R {w: 1}]->(b)-[:S]->(a)""".formatted(KEYS - 1);

    private static final List<String> CHANGES = List.of(
            "MERGE (n:# {k: %1$d}) SET n:#A, n.x = %3$d",
            "MERGE (n:# {k: %1$d}) SET n:#B, n.y = %3$d",
            "MERGE (n:# {k: %1$d}) SET n = {k: %1$d, x: %3$d}",
            "MATCH (n:# {k: %1$d}) REMOVE n:#A",
            "MATCH (n:# {k: %1$d}) REMOVE n:#B, n.y",
            "MATCH (n:# {k: %1$d}) WHERE %3$d = 0 DETACH DELETE n",
            "MATCH (a:# {k: %1$d}), (b:# {k: %2$d}) CREATE (a)-[:R {w: %3$d}]->(b)",
            "MATCH (a:# {k: %1$d}), (b:# {k: %2$d}) CREATE (a)-[:S]->(b)",
            "MATCH (a:# {k: %1$d}), (b:# {k: %2$d}) CREATE (a)-[:R]->(b)-[:S {w: %3$d}]->(a)",
            "MATCH (:# {k: %1$d})-[r]->() SET r.w = nullIf(%3$d, 1)",
            "MATCH (:# {k: %1$d})-[r]->(b) WHERE b.k %% 3 = %3$d DELETE r");

    @Test
    void shouldEqualThePlainQueryAfterRandomWritesAndARestart() {
        run("CREATE CONSTRAINT FOR (n:#) REQUIRE n.k IS UNIQUE");
        List<ResultFile> files = PATTERNS.stream().map(_ -> ResultFile.in(data)).toList();
        List<String> names = IntStream.range(0, PATTERNS.size())
                .mapToObj(i -> queries()
                        .create(standing(
                                own(PATTERNS.get(i)), "file", files.get(i).asOutput())))
                .toList();
        var seeds = new Random(SEED);
        run(RING);
        assertEqualToPlain(names, files);
        assertThat(files).allSatisfy(file -> assertThat(file.results()).isNotEmpty());

        for (int round = 0; round < ROUNDS; round++) {
            List<CompletableFuture<Void>> writers = seeds.longs(WRITERS)
                    .mapToObj(seed ->
                            CompletableFuture.runAsync(() -> write(new Random(seed)), Thread::startVirtualThread))
                    .toList();
            if (round == ROUNDS / 2) {
                fuze.restart();
            }
            writers.forEach(CompletableFuture::join);
            assertEqualToPlain(names, files);
        }
        run("MATCH (n:#) DETACH DELETE n");

        assertEqualToPlain(names, files);
    }

    private void assertEqualToPlain(List<String> names, List<ResultFile> files) {
        for (int i = 0; i < PATTERNS.size(); i++) {
            queries().awaitIdle(names.get(i));
            assertThat(net(files.get(i)))
                    .as(PATTERNS.get(i))
                    .containsExactlyInAnyOrderElementsOf(plain(PATTERNS.get(i)));
            assertThat(fuze.api().quarantine(names.get(i))).isEmpty();
        }
    }

    private void write(Random random) {
        for (int i = 0; i < WRITES; i++) {
            String change = CHANGES.get(random.nextInt(CHANGES.size()));
            try {
                run(change.formatted(random.nextInt(KEYS), random.nextInt(KEYS), random.nextInt(3)));
            } catch (org.neo4j.driver.exceptions.Neo4jException _) {
                // The other writer deleted what this one had found, and nothing was changed.
            }
        }
    }

    private static List<String> net(ResultFile file) {
        var standing = new ArrayList<String>();
        for (String result : file.results()) {
            if (result.startsWith("+")) {
                standing.add(result.substring(1));
            } else {
                assertThat(standing.remove(result.substring(1)))
                        .as("%s has a result to cancel", result)
                        .isTrue();
            }
        }
        return standing;
    }

    private List<String> plain(String pattern) {
        return run(pattern).stream()
                .map(row -> row.fields().stream()
                        .map(field -> "'" + field.key() + "':" + field.value().asObject())
                        .collect(Collectors.joining(",", "{", "}")))
                .toList();
    }
}
