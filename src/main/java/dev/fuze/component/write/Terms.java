package dev.fuze.component.write;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.policy.Credentials;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.WriterPolicy;
import org.jspecify.annotations.Nullable;

/**
 * What a policy lends to its requests.
 *
 * @param database for requests that name none
 * @param batches whether requests share commits even where triggers would see that
 */
public record Terms(
        String policy,
        @Nullable Credentials database,
        int maxWriteAttempts,
        int maxReadAttempts,
        int maxBatchSize,
        boolean batches) {

    /** The name under which requests with no policy are reported and quarantined. */
    public static final String NO_POLICY = "writer";

    static final int DEFAULT_BATCH_SIZE = 5000;

    public static Terms of(String name, WriterPolicy policy, @Nullable Credentials defaultDatabase) {
        return new Terms(
                name,
                policy.defaultNeo4jCredentials() == null ? defaultDatabase : policy.defaultNeo4jCredentials(),
                policy.maxWriteAttempts(),
                policy.maxReadAttempts(),
                requireNonNullElse(policy.maxBatchSize(), DEFAULT_BATCH_SIZE),
                policy.asksForBatches());
    }

    /** The first of the request's databases. */
    public Credentials databaseOf(TransactionRequest request) {
        if (!request.neo4jCredentials().isEmpty()) {
            return request.neo4jCredentials().getFirst();
        } else if (database == null) {
            throw new InvalidDocumentException(
                    "neo4jCredentials", "is required, since neither a policy nor fuze.neo4j.uri names a database");
        }
        return database;
    }

    int attemptsFor(TransactionRequest request) {
        return request.writes() ? maxWriteAttempts : maxReadAttempts;
    }
}
