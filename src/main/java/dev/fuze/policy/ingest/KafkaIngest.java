package dev.fuze.policy.ingest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Checked;
import dev.fuze.policy.Problems;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Topics of a cluster that the stream itself names.
 *
 * @param topics a list of names
 * @param groupId by default, the stream's name
 * @param endingOffset the last offset that is read of each partition
 */
public record KafkaIngest(
        Object topics,
        String bootstrapServers,
        @Nullable String groupId,
        SecurityProtocol securityProtocol,
        String autoOffsetReset,
        @Nullable OffsetCommitting offsetCommitting,
        Map<String, String> kafkaProperties,
        @Nullable Long endingOffset,
        @Nullable String sslKeystorePassword,
        @Nullable String sslTruststorePassword,
        @Nullable String sslKeyPassword,
        @Nullable Login saslJaasConfig)
        implements IngestSource {

    /** Properties that delivery depends on, that have a field of their own, or that would load code. */
    private static final Pattern REFUSED = Pattern.compile(
            "bootstrap\\.servers|group\\.(instance\\.)?id|enable\\.auto\\.commit|auto\\.offset\\.reset|max\\.poll\\.records"
                    + "|.*\\.(class|classes|deserializer|reporters|providers)|config\\.providers\\..*|sasl\\.kerberos\\.kinit\\.cmd");

    /** Kafka's own names. */
    public enum SecurityProtocol {
        PLAINTEXT,
        SSL,
        SASL_SSL,
        SASL_PLAINTEXT
    }

    /** Fuze commits after every batch and waits for the answer, which keeps within any of these bounds. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record OffsetCommitting(
            String type,
            @Nullable Integer maxBatch,
            @Nullable Integer maxIntervalMillis,
            @Nullable Integer parallelism,
            @Nullable Boolean waitForCommitConfirmation)
            implements Checked {

        @Override
        public void check(Problems problems) {
            problems.unless(type.equals("ExplicitCommit"), "type", type + " is not supported; only ExplicitCommit is");
            problems.unless(maxBatch == null || maxBatch >= 1, "maxBatch", "must be at least 1");
        }
    }

    /** A SASL user. */
    public record Login(String type, String username, String password) {

        public Login {
            if (type != null && !List.of("PlainLogin", "ScramLogin").contains(type)) {
                throw new IllegalArgumentException(type + " is not supported; PlainLogin and ScramLogin are");
            }
        }

        @Override
        public String toString() {
            return type;
        }
    }

    public KafkaIngest {
        securityProtocol = requireNonNullElse(securityProtocol, SecurityProtocol.PLAINTEXT);
        autoOffsetReset = requireNonNullElse(autoOffsetReset, "latest");
        kafkaProperties = requireNonNullElse(kafkaProperties, Map.of());
    }

    public List<String> topicNames() {
        return topics instanceof List<?> names
                ? names.stream().map(String::valueOf).distinct().toList()
                : List.of();
    }

    @Override
    public void check(Problems problems) {
        problems.unless(
                !topicNames().isEmpty() && topicNames().stream().allMatch(BrokerEndpoint.TOPIC.asMatchPredicate()),
                "topics",
                "must be a list of topic names; assigning partitions is not supported");
        problems.unless(
                bootstrapServers.matches("[^@]+:\\d+\\s*"),
                "bootstrapServers",
                "must be like host:9092, with commas between several");
        problems.unless(groupId == null || !groupId.isBlank(), "groupId", "must not be empty");
        problems.unless(
                List.of("latest", "earliest").contains(autoOffsetReset),
                "autoOffsetReset",
                autoOffsetReset + " is not supported; latest and earliest are");
        problems.unless(endingOffset == null || endingOffset >= 0, "endingOffset", "must not be negative");
        kafkaProperties.keySet().stream()
                .filter(REFUSED.asMatchPredicate())
                .forEach(name -> problems.add("kafkaProperties." + name, "cannot be set here"));
    }

    /** Never shows a password. */
    @Override
    public String toString() {
        return topics + " at " + bootstrapServers;
    }
}
