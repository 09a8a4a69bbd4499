package dev.fuze.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Properties;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every bad setting here is refused before anything connects. */
class ConnectionSettingsTest {

    @Test
    void shouldBindVariablesAsTheyAreAndLeaveOutThoseOfAnotherConnection() throws Exception {
        var variables = Map.of(
                "FUZE_CONNECTIONS_KAFKA_SECURITY_PROTOCOL", "SSL",
                "FUZE_CONNECTIONS_KAFKA_SSLKEYPASSWORD", "#{{x}}",
                "FUZE_CONNECTIONS_KAFKA_EU_BROKERS", "elsewhere",
                "FUZE_CONNECTIONS_KAFKA_EU_CLIENT_ID", "other");
        var connection = new ConnectionSettings(new Settings(new Properties(), variables), "kafka");
        var configuration = new KafkaConfiguration();

        try (var context = new DefaultCamelContext()) {
            context.start();
            connection.bind(context, configuration, connection.options());
        }

        assertThat(configuration.getSecurityProtocol()).isEqualTo("SSL");
        assertThat(configuration.getSslKeyPassword()).isEqualTo("#{{x}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fuze-kafka:t|kafka.securityProtocl|hunter2|securityProtocl is not known
            fuze-kafka:t|kafka.lingerMs|hunter2|lingerMs is not valid
            fuze-kafka:t|kafka.saslJaasConfig|a.B required password=my hunter2;|saslJaasConfig is not valid
            fuze-rabbitmq:x|rabbitmq.uri|amqp://me:hunter2@x@127.0.0.1:1|uri is not valid
            fuze-rabbitmq:x|rabbitmq.uri|amqp://me:my hunter2@127.0.0.1:1|uri is not valid
            fuze-rabbitmq:x|rabbitmq.uri|http://me:hunter2@127.0.0.1:1|uri is not valid
            fuze-sqs:q|sqs.delaySeconds|1|delaySeconds is not known
            fuze-sqs:q|sqs.secretKey|hunter2|accessKey is missing
            """)
    void shouldNameABadSettingAndNeverItsValue(String uri, String setting, String value, String words) {
        var properties = new Properties();
        properties.setProperty("fuze.connections.kafka.brokers", "127.0.0.1:1");
        properties.setProperty("fuze.connections.sqs.endpoint", "http://127.0.0.1:1");
        properties.setProperty("fuze.connections." + setting, value);

        try (var rig = new Rig(properties, Map.of())) {
            Throwable failure = catchThrowable(() -> rig.declare(uri));

            assertThat(failure).isInstanceOf(Failure.Outage.class).hasMessageContaining(words);
            var trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            assertThat(trace.toString()).doesNotContain("hunter2");
        }
    }
}
