package dev.fuze.replicate;

import static dev.fuze.testing.Examples.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class BackfillIT extends TwoDatabases {
    private record Outcome(int exitCode, String out, String err) {}

    @Test
    void shouldCopyExistingDataWhileWritesGoOn() {
        a.run("CREATE INDEX FOR (n:T) ON (n.ref)");
        a.run("UNWIND range(1, 1500) AS i CREATE (:T {ref: i, n: 0})-[:TO {ref: i}]->(:T {ref: -i})");
        a.run("CREATE (:T {ref: 'private'})");
        linkOneWay("select", object("labels", List.of(label), "nodeWhere", "n.ref <> 'private'"));
        var random = new Random(4);

        var backfill = CompletableFuture.supplyAsync(() -> fuze("backfill", triggers));
        while (!backfill.isDone()) {
            String change = List.of("SET n.n = n.n + 1", "DETACH DELETE n", "SET n.ref = n.ref + 5000")
                    .get(random.nextInt(3));
            a.run("MATCH (n:T {ref: $ref}) " + change, Map.of("ref", random.nextInt(1500)));
        }

        assertThat(backfill.join().exitCode()).as(backfill.join().err()).isZero();
        assertThat(backfill.join().err()).contains("%");
        a.run("MATCH (n:T {ref: 'private'}) DELETE n");
        awaitEqual();
        assertThat(fuze("compare", triggers).out()).contains(": 0 differences");
    }

    @Test
    void shouldListDifferencesAndRepairThem() {
        a.run("CREATE (:T {ref: 'same'})-[:TO {ref: 1}]->(:T:Red {ref: 'other', n: 1}), (:T {ref: 'a'})");
        b.run("CREATE (:T {ref: 'same'}), (:T {ref: 'other', n: 1.0}), (:T {ref: 'b'})");
        linkOneWay("select", object("labels", List.of(label)));

        Outcome compared = fuze("compare", triggers, "--to", intoB);

        assertThat(compared.exitCode()).isEqualTo(1);
        assertThat(compared.out().replace("`" + label + "`:`ref`:", "").lines())
                .containsExactlyInAnyOrder(
                        "DIFFERENT `other` :Red: \"true\" in the source, null in the target",
                        "DIFFERENT `other` n: \"1\" in the source, \"1.0\" in the target",
                        "ONLY_IN_SOURCE `a`",
                        "ONLY_IN_TARGET `b`",
                        "ONLY_IN_SOURCE (`same`)-[`TO`:`ref`:`1`]->(`other`)",
                        "Compared 3 nodes and 1 relationship: 5 differences");
        assertThat(fuze("backfill", triggers).out()).contains("3 nodes and 1 relationship.");
        b.run("MATCH (n:T {ref: 'b'}) DELETE n");
        awaitEqual();
        assertThat(fuze("backfill", triggers, "--from", "b").err()).contains("must be one of [a]");
    }

    @Test
    void shouldSendOlderDataWholeWhenItIsFirstTouched() {
        a.run("CREATE (:T {ref: 1, old: true}), (:T {ref: 2, old: true}), (:T {ref: 3})");
        linkOneWay();

        a.run(
                "MATCH (x:T {ref: 1}), (y:T {ref: 2}), (z:T {ref: 3}) SET x.n = 1 CREATE (x)-[:TO {ref: 1}]->(y) DELETE z");

        awaitEqual();
    }

    private static Outcome fuze(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int exitCode = new CommandLine(new Main())
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(
                        Stream.concat(Stream.of(arguments), Stream.of("--url", api().url(), "--token=" + api().token()))
                                .toArray(String[]::new));
        return new Outcome(exitCode, out.toString(), err.toString());
    }
}
