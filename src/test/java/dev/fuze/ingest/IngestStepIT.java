package dev.fuze.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.component.FuzeComponent;
import dev.fuze.devstack.Neo4jServer;
import dev.fuze.pipeline.Settings;
import dev.fuze.pipeline.UriText;
import dev.fuze.testing.Servers;
import dev.fuze.testing.StreamApi;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code fuze:ingest} in a user's own YAML route, with no Fuze server, on other servers than the usual one. */
class IngestStepIT {

    @TempDir
    Path data;

    private final String label = TestBroker.uniqueName();

    static Stream<Neo4jServer> servers() {
        return Stream.of(Servers.neo4jWithoutPlugin(), Servers.neo4j2026(), Servers.neo4j35());
    }

    @ParameterizedTest
    @MethodSource("servers")
    void shouldPinNodesAndUpsertAModel(Neo4jServer server) throws Exception {
        String query = """
                MATCH (a), (b), (unused) WHERE id(a) = idFrom('%1$s', $that.n) AND id(b) = idFrom('%1$s')
                AND id(unused) = idFrom('%1$s', 'unused')
                SET a = $that, a:%1$s CREATE (a)-[:IN]->(b)
                MERGE (:%1$sM {n: $that.n})""".formatted(label);
        var model = StreamApi.json("""
                {'type': 'GraphJson', 'model': {'nodes': [{'name': '%1$sN', 'key': ['n', 'deep']}, {'name': '%1$sK', 'key': ['k']}],
                 'edges': [{'name': 'HAS', 'from': '%1$sN', 'to': '%1$sK', 'direction': 'nondirectional'}]},
                 'mapping': {'nodes': {'%1$sN': {}, '%1$sK': {'fields': {'k': 'deep.k'}}}}}""".formatted(label));
        String yaml = """
                - from:
                    uri: direct:in
                    steps:
                      - multicast:
                          stopOnException: true
                          steps:
                            - to: "fuze:ingest?run=a&query=%s"
                            - to: "fuze:ingest?run=b&format=%s"
                """.formatted(UriText.path(query), UriText.path(model.toString()));
        try (var camel = new DefaultCamelContext()) {
            camel.addComponent("fuze", new FuzeComponent(new Settings(TestFuze.settings(data, server), Map.of())));
            PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("route.yaml", yaml));
            camel.start();
            ProducerTemplate template = camel.createProducerTemplate();
            Stream.of(1, 2, 1).forEach(n -> template.sendBody("direct:in", Map.of("n", n, "deep", Map.of("k", "x"))));
        }

        assertThat(column(server, "MATCH (a:%s)-[:IN]->(:_Quine) RETURN a.deep"))
                .containsExactly("{\"k\":\"x\"}\t", "{\"k\":\"x\"}\t");
        assertThat(column(server, "MATCH (n:%sN)-[:HAS]-() RETURN n.n ORDER BY n.n"))
                .containsExactly("1", "2");
        assertThat(column(server, "MATCH (n:_Quine) WHERE NOT (n)--() RETURN '%s'"))
                .isEmpty();
    }

    private List<String> column(Neo4jServer server, String statement) {
        try (var session = Servers.driver(server).session()) {
            return session.run(statement.formatted(label))
                    .list(row -> row.get(0).asString());
        }
    }
}
