package dev.fuze.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.message.Json;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code fuze:changes} in a plain CamelContext, beside a Fuze server that relays the same database. */
class ChangesIT {

    private final String feed = TestBroker.uniqueName();
    private final List<String> seen = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void removeTrigger() {
        run("CALL fuze.trigger.remove('" + feed + "')");
    }

    @Test
    @SuppressWarnings("try")
    void shouldGiveEveryChangeInOrderAlsoThoseMadeWhileItWasStoppedOrFailing() throws Exception {
        try (var server = new TestFuze(TestFuze.settings(folder.resolve("server"), Servers.neo4j()))) {
            try (var camel = reader(new AtomicBoolean())) {
                await().until(() -> !run("CALL fuze.trigger.list() YIELD name WHERE name = '" + feed + "' RETURN 1")
                        .isEmpty());
                create("a");
                await().until(() -> seen.size() == 1);
            }
            create("b");
            create("c");

            try (var camel = reader(new AtomicBoolean(true))) {
                await().untilAsserted(() -> assertThat(seen).containsExactly(uid("a"), uid("b"), uid("c")));
                await().until(() -> run("CALL fuze.outbox.status('" + feed + "')")
                                .getFirst()
                                .get("size")
                                .asInt()
                        == 0);
            }
            assertThat(server.api().get("/health").status()).isEqualTo(200);
        }
        assertThat(folder.resolve("reader")).doesNotExist();
    }

    private CamelContext reader(AtomicBoolean failOnce) throws Exception {
        var camel = new DefaultCamelContext();
        camel.getPropertiesComponent()
                .setInitialProperties(TestFuze.settings(folder.resolve("reader"), Servers.neo4j()));
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("fuze:changes?uidKeys=sku,ref&feed=" + feed)
                        .errorHandler(routes.noErrorHandler())
                        .split(routes.simple("${body.texts}"))
                        .stopOnException()
                        .process(exchange -> {
                            if (failOnce.getAndSet(false)) {
                                throw new IllegalStateException("planted");
                            }
                            Json.MAPPER
                                    .readTree(exchange.getMessage().getBody(String.class))
                                    .get("createdNodes")
                                    .fieldNames()
                                    .forEachRemaining(seen::add);
                        }));
        camel.start();
        return camel;
    }

    private void create(String ref) {
        run("CREATE (:" + feed + " {ref: '" + ref + "'})");
    }

    private String uid(String ref) {
        return "`" + feed + "`:`ref`:`" + ref + "`";
    }

    private static List<org.neo4j.driver.Record> run(String cypher) {
        return Servers.driver(Servers.neo4j()).executableQuery(cypher).execute().records();
    }
}
