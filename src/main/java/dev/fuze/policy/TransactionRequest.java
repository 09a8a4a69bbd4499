package dev.fuze.policy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Ids;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Statements for the Writer to run. What an answer or quarantine adds is ignored, so either can be sent again.
 *
 * @param fuzeId chosen by a client that wants to be able to send the request twice
 * @param route where the result goes
 * @param splitAllowed lets the other statements commit when one fails
 * @param neo4jCredentials each of these databases runs all the statements; by default, the policy's does
 */
@JsonIgnoreProperties({
    "batchId", "parentId", "status", "returnedBookmark", "queryAttemptNumber", "creationTime", "timeToCreate",
    "startTime", "endTime", "children", "errorIndex", "errorCode", "errorMessage", "executionDuration",
    "kind", "policy", "step", "messageId", "message"
})
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record TransactionRequest(
        @Nullable String fuzeId,
        List<TransactionStatement> statements,
        @Nullable Map<String, Object> metadata,
        Type requestType,
        List<BrokerEndpoint> route,
        List<String> requiredBookmarks,
        Boolean splitAllowed,
        @JsonAlias("Neo4jCredentials") List<Credentials> neo4jCredentials)
        implements Checked {

    public static final TransactionRequest EMPTY =
            new TransactionRequest(null, List.of(), null, Type.WRITE, List.of(), List.of(), true, List.of());

    private static final int MOST_TARGETS = 32;

    /** Whether a request may change the graph. */
    public enum Type {
        READ,
        WRITE
    }

    public TransactionRequest {
        statements = requireNonNullElse(statements, List.of());
        requestType = requireNonNullElse(requestType, Type.WRITE);
        route = requireNonNullElse(route, List.<BrokerEndpoint>of());
        route = route.size() > 1 ? route.stream().distinct().toList() : route;
        requiredBookmarks = requireNonNullElse(requiredBookmarks, List.of());
        splitAllowed = requireNonNullElse(splitAllowed, true);
        neo4jCredentials = requireNonNullElse(neo4jCredentials, List.of());
    }

    /** Takes every spelling of a request, and throws {@link InvalidDocumentException} for anything else. */
    public static TransactionRequest read(byte[] json) {
        return Documents.read(respell(Documents.parse(json)), TransactionRequest.class);
    }

    /** Reads what Fuze stored. It is not validated, so that it still opens when the rules have tightened. */
    public static TransactionRequest stored(byte[] json) {
        return Documents.bind(respell(Documents.parse(json)), TransactionRequest.class);
    }

    public boolean writes() {
        return requestType == Type.WRITE;
    }

    public TransactionRequest as(Type type) {
        return new TransactionRequest(
                fuzeId, statements, metadata, type, route, requiredBookmarks, splitAllowed, neo4jCredentials);
    }

    /** This request with some of its statements and databases, and with no id. */
    public TransactionRequest part(List<TransactionStatement> some, List<Credentials> databases) {
        return new TransactionRequest(
                null, some, metadata, requestType, route, requiredBookmarks, splitAllowed, databases);
    }

    /** The request that runs this one's actions. Each stands or falls alone, and their rows go nowhere. */
    public TransactionRequest followedBy(List<TransactionStatement> actions) {
        return new TransactionRequest(
                null, actions, metadata, requestType, List.of(), List.of(), true, neo4jCredentials);
    }

    @Override
    public void check(Problems problems) {
        problems.unless(!statements.isEmpty(), "statements", "needs at least one statement");
        problems.unless(
                fuzeId == null || isId(fuzeId),
                "fuzeId",
                "must be up to " + Ids.MAX_LENGTH + " ASCII letters, digits, dots, colons, dashes and underscores");
        TransactionStatement.checkDepth(metadata, "metadata", problems);
        String tooMany = "holds more than the limit of " + MOST_TARGETS;
        problems.unless(route.size() <= MOST_TARGETS, "route", tooMany);
        problems.unless(neo4jCredentials.size() <= MOST_TARGETS, "neo4jCredentials", tooMany);
        requiredBookmarks.forEach(mark -> problems.requireText(mark, "requiredBookmarks", "holds an empty bookmark"));
    }

    private static boolean isId(String text) {
        return !text.isEmpty()
                && text.length() <= Ids.MAX_LENGTH
                && text.chars().allMatch(c -> (c < 128 && Character.isLetterOrDigit(c)) || ".:-_".indexOf(c) >= 0);
    }

    private static ObjectNode respell(ObjectNode given) {
        ObjectNode tree =
                given.size() == 1 && given.get("transactionRequest") instanceof ObjectNode wrapped ? wrapped : given;
        if (tree.has("statement")) {
            ObjectNode lone = tree.objectNode();
            Stream.of("statement", "parameters", "actions").forEach(field -> lone.set(field, tree.remove(field)));
            if (tree.hasNonNull("statements") && !tree.get("statements").isEmpty()) {
                throw new InvalidDocumentException("statement", "cannot be given together with statements");
            }
            tree.putArray("statements").add(lone);
        }
        JsonNode older = tree.remove("sendResultsTo");
        if (older != null && !older.isNull()) {
            ArrayNode both = tree.arrayNode();
            Stream.of(tree.get("route"), older)
                    .filter(named -> named != null && !named.isNull())
                    .flatMap(named -> named.isArray() ? named.valueStream() : Stream.of(named))
                    .forEach(both::add);
            tree.set("route", both);
        }
        return tree;
    }
}
