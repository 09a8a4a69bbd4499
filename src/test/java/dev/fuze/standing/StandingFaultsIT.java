package dev.fuze.standing;

import static dev.fuze.testing.StandingApi.output;
import static dev.fuze.testing.StandingApi.standing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.testing.Api;
import dev.fuze.testing.BoltProxy;
import dev.fuze.testing.FuzeProcess;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StandingApi;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Record;

class StandingFaultsIT {

    private static final String COUNT =
            "MATCH (n:#) WHERE id(n) = $that.data.id SET n.seen = coalesce(n.seen, 0) + 1 RETURN n.n AS n";

    private final String label = TestBroker.uniqueName();

    @Test
    void shouldLoseNothingAndWriteOnceAcrossAKill(@TempDir Path data) throws IOException {
        try (var receiver = new Receiver();
                var fuze = new FuzeProcess(TestFuze.settings(data, Servers.neo4j()))) {
            String name = watch(fuze.api(), receiver);
            create(0, 300);
            receiver.awaitPosts(20);

            fuze.close();
            create(300, 400);
            run("MATCH (n:# {n: 0}) REMOVE n:# SET n:#Gone");
            fuze.killAndRestart();

            var queries = new StandingApi(fuze.api());
            queries.awaitIdle(name);
            assertThat(receiver.posts().stream().distinct().map(post -> ResultFile.brief(post.body())))
                    .containsExactlyInAnyOrderElementsOf(results(400));
            assertThat(run("MATCH (n:#) RETURN DISTINCT n.seen"))
                    .map(row -> row.get(0).asInt())
                    .containsExactly(1);
            assertThat(queries.call("DELETE", name, null)
                            .ok()
                            .at("/stats/local/rates/count")
                            .asInt())
                    .isGreaterThan(100);
        }
    }

    @Test
    void shouldWaitOutADatabaseThatIsCutOffInMidCommit(@TempDir Path data) throws IOException {
        Properties settings = TestFuze.settings(data, Servers.neo4j());
        try (var receiver = new Receiver();
                var proxy = new BoltProxy(Servers.neo4j())) {
            settings.setProperty("fuze.neo4j.uri", proxy.credentials().get("uri"));
            try (var fuze = new TestFuze(settings)) {
                var queries = new StandingApi(fuze.api());
                String name = watch(fuze.api(), receiver);
                proxy.cutAfterNextCommit();
                create(0, 10);
                fuze.api().awaitTrouble(name, "Neo4j");
                create(10, 20);
                assertThat(queries.call("POST", "other", standing("MATCH (n:X) RETURN n.x"))
                                .status())
                        .isEqualTo(503);

                proxy.mend();

                assertThat(receiver.awaitPosts(20))
                        .map(post -> ResultFile.brief(post.body()))
                        .containsExactlyInAnyOrderElementsOf(results(20));
                assertThat(fuze.api().quarantine(name)).isEmpty();
            }
        }
    }

    private String watch(Api api, Receiver receiver) {
        var count = output(
                "CypherQuery",
                "query",
                COUNT.replace("#", label),
                "andThen",
                output("PostToEndpoint", "url", receiver.url()));
        return new StandingApi(api)
                .create(standing("MATCH (n:" + label + ") RETURN DISTINCT id(n) AS id", "count", count));
    }

    private static List<String> results(int count) {
        return IntStream.range(0, count).mapToObj(n -> "+{'n':" + n + "}").toList();
    }

    private void create(int from, int until) {
        run("UNWIND range(%d, %d) AS n CREATE (:# {n: n})".formatted(from, until - 1));
    }

    private List<Record> run(String cypher) {
        return Servers.driver(Servers.neo4j())
                .executableQuery(cypher.replace("#", label))
                .execute()
                .records();
    }
}
