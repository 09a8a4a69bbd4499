package dev.fuze.component;

import static dev.fuze.testing.Inbox.received;
import static dev.fuze.testing.TestBroker.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fuze.testing.Api;
import dev.fuze.testing.CamelJBang;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RouteExamplesIT {

    @Test
    void shouldRunEveryExampleUnderCamelJBang(@TempDir Path folder) throws IOException {
        var yaml = new StringBuilder();
        try (Stream<Path> files = Files.list(Path.of("examples/routes"))) {
            for (Path file : files.toList()) {
                yaml.append(Files.readString(file));
            }
        }
        Properties settings = TestFuze.settings(folder.resolve("data"), Servers.neo4j(), KAFKA);
        try (var jbang = new CamelJBang(folder, yaml.toString(), settings)) {
            await().atMost(Api.PATIENCE)
                    .until(() -> !run("CALL fuze.trigger.list() YIELD name WHERE name = 'hot-sensors' RETURN 1")
                            .isEmpty());

            KAFKA.send(
                    KAFKA.endpoint("topic", "readings"),
                    "{\"sensor\": \"s-1\", \"celsius\": 20}",
                    "{\"sensor\": \"s-2\", \"celsius\": 35}");

            await().atMost(Api.PATIENCE)
                    .untilAsserted(() -> assertThat(jbang.output())
                            .contains("Too hot: {\"sensor\":\"s-2\"")
                            .containsPattern("The hottest sensor: .*s-2"));
            assertThat(received(KAFKA.endpoint("topic", "hot-sensors"), 1))
                    .containsExactly("{\"sensor\":\"s-2\",\"fahrenheit\":95}");
            assertThat(run("MATCH (s:Sensor {readings: 1}) RETURN s")).hasSize(2);
        } finally {
            run("CALL fuze.trigger.remove('hot-sensors')");
        }
    }

    private static List<org.neo4j.driver.Record> run(String cypher) {
        return Servers.driver(Servers.neo4j()).executableQuery(cypher).execute().records();
    }
}
