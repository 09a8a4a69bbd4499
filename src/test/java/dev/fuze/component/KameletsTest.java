package dev.fuze.component;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.fuze.pipeline.BatchEndpoint;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each Kamelet starts with its required properties, which Fuze's endpoints allow while their servers are down. */
class KameletsTest {

    static List<Path> kamelets() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/kamelets"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("kamelets")
    void shouldHandItsPropertiesToAFuzeEndpoint(Path file, @TempDir Path data) throws Exception {
        JsonNode kamelet = new YAMLMapper().readTree(file.toFile());
        List<String> required = kamelet.at("/spec/definition/required")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        String uri = "kamelet:" + kamelet.at("/metadata/name").asText() + "?"
                + required.stream().map(name -> name + "=" + valueFor(name)).collect(Collectors.joining("&"));
        boolean isSource = file.toString().contains("-source");
        try (var camel = new DefaultCamelContext()) {
            camel.getPropertiesComponent().setInitialProperties(TestFuze.settings(data));
            RouteBuilder.addRoutes(
                    camel, routes -> routes.from(isSource ? uri : "direct:in").to(isSource ? "log:out" : uri));

            camel.start();

            assertThat(camel.getEndpoints())
                    .filteredOn(BatchEndpoint.class::isInstance)
                    .singleElement()
                    .satisfies(endpoint -> assertThat(endpoint.getEndpointUri())
                            .contains(required.stream()
                                    .map(KameletsTest::valueFor)
                                    .toList()));
        }
    }

    private static String valueFor(String property) {
        return List.of("cypher", "query").contains(property) ? "RETURN 1 + 1" : "my-" + property;
    }
}
