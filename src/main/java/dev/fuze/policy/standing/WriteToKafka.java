package dev.fuze.policy.standing;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Checked;
import dev.fuze.policy.Problems;
import dev.fuze.policy.ingest.KafkaIngest;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One message for each result, to a topic of a cluster that the output itself names. */
public record WriteToKafka(
        String topic,
        String bootstrapServers,
        @Nullable Encoding format,
        KafkaIngest.@Nullable SecurityProtocol securityProtocol,
        Map<String, String> kafkaProperties,
        @Nullable String sslKeystorePassword,
        @Nullable String sslTruststorePassword,
        @Nullable String sslKeyPassword,
        KafkaIngest.@Nullable Login saslJaasConfig,
        @Nullable Structure structure)
        implements Output, Checked {

    private static final Pattern DELIVERY_DEPENDS_ON =
            Pattern.compile("acks|enable\\.idempotence|transactional\\.id|.*\\.serializer");

    /** Quine's other one is Protobuf. */
    public record Encoding(Type type) {

        /** Quine's name. */
        public enum Type {
            JSON
        }
    }

    public WriteToKafka {
        kafkaProperties = requireNonNullElse(kafkaProperties, Map.of());
    }

    /** The same cluster and login, as a stream would name them. */
    public KafkaIngest cluster() {
        return new KafkaIngest(
                List.of(topic),
                bootstrapServers,
                null,
                requireNonNullElse(securityProtocol, KafkaIngest.SecurityProtocol.PLAINTEXT),
                "latest",
                null,
                kafkaProperties,
                null,
                sslKeystorePassword,
                sslTruststorePassword,
                sslKeyPassword,
                saslJaasConfig);
    }

    @Override
    public void check(Problems problems) {
        if (BrokerEndpoint.TOPIC.matcher(topic).matches()) {
            cluster().check(problems);
        } else {
            problems.add("topic", "must be up to 249 letters, digits, dots, dashes and underscores");
        }
        kafkaProperties.keySet().stream()
                .filter(DELIVERY_DEPENDS_ON.asMatchPredicate())
                .forEach(name -> problems.add("kafkaProperties." + name, "cannot be set here"));
    }

    /** Never shows a password. */
    @Override
    public String toString() {
        return topic + " at " + bootstrapServers;
    }
}
