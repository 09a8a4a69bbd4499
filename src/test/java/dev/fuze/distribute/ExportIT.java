package dev.fuze.distribute;

import static dev.fuze.testing.Examples.distribution;
import static dev.fuze.testing.Examples.numbered;
import static dev.fuze.testing.Examples.object;
import static dev.fuze.testing.Examples.rule;
import static dev.fuze.testing.Inbox.received;
import static dev.fuze.testing.TestBroker.KAFKA;
import static dev.fuze.testing.TestBroker.RABBITMQ;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.CamelJBang;
import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One scenario, run by the policy itself and by its YAML with no Fuze server. */
class ExportIT {

    private final BrokerEndpoint source = KAFKA.fresh();
    private final BrokerEndpoint quotients = RABBITMQ.fresh();
    private final BrokerEndpoint copies = KAFKA.fresh();
    private final BrokerEndpoint unbound =
            RABBITMQ.endpoint("exchange", TestBroker.uniqueName(), "routingKey", "nobody");

    @TempDir
    Path folder;

    @Test
    void shouldRunAsAPolicy() {
        try (var fuze = new TestFuze(settings("policy"))) {
            fuze.api().activate(policy());

            checkScenario();
        }
    }

    @Test
    void shouldRunAsYamlInAFreshContext() throws Exception {
        String yaml = export();
        try (var camel = new DefaultCamelContext()) {
            camel.getPropertiesComponent().setInitialProperties(settingsFor(yaml));
            PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("policy.yaml", yaml));
            camel.start();

            checkScenario();
        }
    }

    @Test
    @SuppressWarnings("try")
    void shouldRunAsYamlUnderCamelJBang() throws Exception {
        String yaml = export();
        try (var jbang = new CamelJBang(folder, yaml, settingsFor(yaml))) {
            checkScenario();
        }
    }

    private Map<String, Object> policy() {
        var policy = distribution(
                source,
                rule(
                        "WITH {txData} AS m RETURN {rest: 7 % m.n, text: 'a+b #c'} AS out",
                        object("retry", 1, "brokers", List.of(unbound, quotients))),
                rule(null, copies));
        policy.put("neo4jCredentials", TestFuze.credentials(Servers.neo4j()));
        return policy;
    }

    /** The first message fails its rule, and one destination never takes any. */
    private void checkScenario() {
        KAFKA.send(source, numbered(0, 3));
        received(copies, 3);
        KAFKA.send(source, numbered(3, 5));

        assertThat(received(copies, 5)).isEqualTo(numbered(0, 5));
        assertThat(received(quotients, 4))
                .map(body -> Json.read(body.getBytes(UTF_8), Map.class))
                .isEqualTo(Stream.of(0, 1, 1, 3)
                        .map(rest -> Map.of("rest", rest, "text", "a+b #c"))
                        .toList());
    }

    private String export() {
        try (var fuze = new TestFuze(settings("exporter"))) {
            fuze.api().save("exported", policy()).ok();
            String yaml = fuze.api().get("default/exportPolicy/exported").text();
            assertThat(yaml).doesNotContain(Servers.neo4j().password());
            return yaml;
        }
    }

    private Properties settingsFor(String yaml) {
        Properties settings = settings("routes");
        Pattern.compile("fuze\\.passwords\\.[\\w.]+")
                .matcher(yaml)
                .results()
                .forEach(name ->
                        settings.setProperty(name.group(), Servers.neo4j().password()));
        return settings;
    }

    private Properties settings(String store) {
        return TestFuze.settings(folder.resolve(store), KAFKA, RABBITMQ);
    }
}
