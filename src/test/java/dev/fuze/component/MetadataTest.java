package dev.fuze.component;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.camel.catalog.impl.DefaultRuntimeCamelCatalog;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Camel's catalog, which its editors and its JBang use, reads the generated metadata. */
class MetadataTest {

    private static final DefaultRuntimeCamelCatalog CATALOG = new DefaultRuntimeCamelCatalog();

    @BeforeAll
    static void findComponents() {
        CATALOG.setCamelContext(new DefaultCamelContext());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fuze:backlog?policy=p&mode=APPEND",
                "fuze:filter?cypher=a&cypher.1=b&resultKey.1=c",
                "fuze:changes?feed=f",
                "fuze:ingest?query=q",
                "fuze-kafka:orders?groupId=g&consumers=2",
                "fuze-rabbitmq:x?queue=q&durable=false",
                "fuze-sqs:q?bucket=b"
            })
    void shouldAcceptRightOptions(String uri) {
        assertThat(CATALOG.validateEndpointProperties(uri).summaryErrorMessage(false))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "fuze:backlog?lanes=a, lanes",
        "fuze:backlog?mode=SOMETIMES, APPEND_IF_BEHIND",
        "fuze:filtre, filter",
        "fuze-kafka:orders?consumers=many, Invalid integer"
    })
    void shouldPointOutWrongOnes(String uri, String hint) {
        assertThat(CATALOG.validateEndpointProperties(uri).summaryErrorMessage(false))
                .contains(hint);
    }
}
