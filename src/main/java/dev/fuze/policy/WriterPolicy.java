package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings under which requests run, and the endpoints on which requests and replicated changes arrive.
 *
 * @param defaultNeo4jCredentials by default, the database of the {@code fuze.neo4j} settings
 * @param listeningBrokerEndpoints another name for {@code txRequestBrokerEndpoints}
 * @param lastTransactionId accepted, and skips nothing
 * @param minBatchSize the statements to gather before a batch runs, for no longer than {@code maxBatchWait}
 * @param maxBatchSize the most statements in a commit that requests share
 */
public record WriterPolicy(
        @Nullable Map<String, Object> metadata,
        @Nullable Credentials defaultNeo4jCredentials,
        @JsonInclude(Include.NON_NULL) @Nullable List<BrokerEndpoint> listeningBrokerEndpoints,
        @Nullable List<BrokerEndpoint> txRequestBrokerEndpoints,
        @Nullable List<BrokerEndpoint> txDataBrokerEndpoints,
        @Nullable Long lastTransactionId,
        Integer maxWriteAttempts,
        Integer maxReadAttempts,
        @Nullable Integer minBatchSize,
        @Nullable Integer maxBatchSize,
        @JsonInclude(Include.NON_NULL) @Nullable Interval maxBatchWait)
        implements Policy {

    public static final String KIND = "writer";
    public static final int DEFAULT_ATTEMPTS = 10;

    /** For requests that name no policy. */
    public static final WriterPolicy DEFAULTS =
            new WriterPolicy(null, null, null, null, null, null, DEFAULT_ATTEMPTS, DEFAULT_ATTEMPTS, null, null, null);

    private static final int MOST_ATTEMPTS = 100;
    private static final int LONGEST_WAIT_MILLIS = 10_000;

    public WriterPolicy {
        maxWriteAttempts = requireNonNullElse(maxWriteAttempts, DEFAULT_ATTEMPTS);
        maxReadAttempts = requireNonNullElse(maxReadAttempts, DEFAULT_ATTEMPTS);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Credentials> databases() {
        return defaultNeo4jCredentials == null ? List.of() : List.of(defaultNeo4jCredentials);
    }

    public boolean asksForBatches() {
        return requireNonNullElse(minBatchSize, 1) > 1 || requireNonNullElse(maxBatchSize, 1) > 1;
    }

    /** Where requests arrive, under either name. */
    public List<BrokerEndpoint> requestEndpoints() {
        return Stream.of(listeningBrokerEndpoints, txRequestBrokerEndpoints)
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Where replicated changes arrive. */
    public List<BrokerEndpoint> changeEndpoints() {
        return requireNonNullElse(txDataBrokerEndpoints, List.of());
    }

    @Override
    public void check(Problems problems) {
        BrokerEndpoint.checkSources(listeningBrokerEndpoints, problems.at("listeningBrokerEndpoints"));
        BrokerEndpoint.checkSources(txRequestBrokerEndpoints, problems.at("txRequestBrokerEndpoints"));
        BrokerEndpoint.checkSources(txDataBrokerEndpoints, problems.at("txDataBrokerEndpoints"));
        for (int i = 0; i < changeEndpoints().size(); i++) {
            BrokerEndpoint endpoint = changeEndpoints().get(i);
            problems.unless(
                    endpoint.broker() != Broker.SQS
                            || String.valueOf(endpoint.queue()).endsWith(".fifo"),
                    "txDataBrokerEndpoints[" + i + "].queue",
                    "must be a FIFO queue, whose name ends in .fifo: a standard queue has no order");
        }
        String attempts = "must be from 1 to " + MOST_ATTEMPTS;
        problems.unless(maxWriteAttempts >= 1 && maxWriteAttempts <= MOST_ATTEMPTS, "maxWriteAttempts", attempts);
        problems.unless(maxReadAttempts >= 1 && maxReadAttempts <= MOST_ATTEMPTS, "maxReadAttempts", attempts);
        problems.unless(minBatchSize == null || minBatchSize >= 0, "minBatchSize", "must not be negative");
        problems.unless(
                maxBatchSize == null || maxBatchSize >= Math.max(1, requireNonNullElse(minBatchSize, 1)),
                "maxBatchSize",
                "must be at least 1, and at least minBatchSize");
        problems.unless(
                maxBatchWait == null || maxBatchWait.millis() <= LONGEST_WAIT_MILLIS,
                "maxBatchWait",
                "must be at most 10s");
    }
}
