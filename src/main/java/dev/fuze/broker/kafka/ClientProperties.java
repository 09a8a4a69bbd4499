package dev.fuze.broker.kafka;

import dev.fuze.broker.ConnectionSettings;
import dev.fuze.message.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;

/** Fuze's defaults, then a connection's settings under camel-kafka's names, then what delivery depends on. */
final class ClientProperties {

    private static final Pattern ADDITIONAL = Pattern.compile("(?i)additional\\.?properties\\.(.+)");
    private static final int LARGEST_REQUEST = Limits.MESSAGE_BYTES + (64 << 10);

    private final KafkaConfiguration configuration = defaults();

    ClientProperties(CamelContext context, ConnectionSettings connection) {
        configuration.setBrokers(connection.require("brokers"));
        var named = new HashMap<String, String>();
        connection.options().forEach((option, value) -> {
            var additional = ADDITIONAL.matcher(option);
            if (additional.matches()) {
                configuration.getAdditionalProperties().put(additional.group(1), value);
            } else {
                named.put(option, value);
            }
        });
        connection.bind(context, configuration, named);
        checkLogin(connection);
    }

    String brokers() {
        return configuration.getBrokers();
    }

    Properties admin() {
        return complete(configuration.createProducerProperties());
    }

    Properties producer() {
        Properties properties = complete(configuration.createProducerProperties());
        properties.put(ProducerConfig.ACKS_CONFIG, "all");
        properties.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        // With more in flight, a new producer's second request can overtake a first one that has to be retried.
        properties.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
        return properties;
    }

    Properties consumer(String group, int batchSize) {
        Properties properties = complete(configuration.createConsumerProperties());
        properties.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, batchSize);
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return properties;
    }

    private Properties complete(Properties properties) {
        properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, brokers());
        properties.putIfAbsent(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, configuration.getDeliveryTimeoutMs());
        properties.putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        properties.putIfAbsent(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
        return properties;
    }

    /** Kafka's own complaint about this setting quotes a part of it, which may be the password. */
    private void checkLogin(ConnectionSettings connection) {
        String login = configuration.getSaslJaasConfig();
        try {
            if (login != null) {
                JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(login)));
            }
        } catch (RuntimeException _) {
            throw connection.invalid("saslJaasConfig");
        }
    }

    private static KafkaConfiguration defaults() {
        var defaults = new KafkaConfiguration();
        defaults.setRequestTimeoutMs(7000);
        defaults.setDeliveryTimeoutMs(8000);
        defaults.setMaxBlockMs(8000);
        defaults.setMaxRequestSize(LARGEST_REQUEST);
        defaults.setBufferMemorySize(LARGEST_REQUEST + 2 * Limits.BATCH_BYTES);
        defaults.setProducerBatchSize(128 << 10);
        // Every send ends with a flush, so this only fills requests and delays nothing.
        defaults.setLingerMs(100);

        defaults.setIsolationLevel("read_committed");
        defaults.setFetchMaxBytes(Limits.BATCH_BYTES);
        defaults.setMaxPartitionFetchBytes(Limits.BATCH_BYTES);
        // Heartbeats show that a member lives; a route may wait on an outage for any time.
        defaults.setMaxPollIntervalMs(Integer.MAX_VALUE);
        defaults.setSessionTimeoutMs(6000);
        defaults.setHeartbeatIntervalMs(1800);
        // These two set how often an idle consumer wakes.
        defaults.setFetchWaitMaxMs(2000);
        defaults.setRetryBackoffMs(250);
        return defaults;
    }
}
