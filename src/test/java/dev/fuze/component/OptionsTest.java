package dev.fuze.component;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.message.Batch;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {

    @ParameterizedTest
    @ValueSource(strings = {"a + b", "7 % 3 = 1", "%41", "what?", "{a: $b}"})
    void shouldTakeAYamlParameterAsWritten(String text) throws Exception {
        String yaml = """
                - from:
                    uri: direct:in
                    steps:
                      - to:
                          uri: fuze:select
                          parameters:
                            lane: "%s"
                """.formatted(text);
        try (var camel = new DefaultCamelContext()) {
            PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromString("route.yaml", yaml));
            camel.start();

            assertThat(laneOf(camel, "direct:in")).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a + b", "f(a) & g(b)", "100%", "#x", "{{a}}", "a=b", "ä\n", "'(a)'"})
    void shouldTakeAPolicysTextAsWritten(String text) throws Exception {
        try (var camel = new DefaultCamelContext()) {
            camel.start();

            assertThat(laneOf(
                            camel,
                            FuzeEndpoint.uri("select", "p")
                                    .with("lane", text)
                                    .with("rules", 1)
                                    .text()))
                    .isEqualTo(text);
        }
    }

    private static String laneOf(CamelContext camel, String uri) {
        return camel.createProducerTemplate()
                .requestBody(uri, Batch.EMPTY, Batch.class)
                .lane();
    }
}
