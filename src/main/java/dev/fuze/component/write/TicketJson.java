package dev.fuze.component.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.fuze.message.Json;
import dev.fuze.policy.Passwords;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.TransactionStatement;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows tickets as GraphGrid's TransactionRequest and TransactionResult. */
public final class TicketJson {

    private final Function<Ticket, List<Ticket>> childrenOf;

    public TicketJson(Tickets tickets) {
        this.childrenOf = tickets::childrenOf;
    }

    private TicketJson() {
        this.childrenOf = Ticket::parts;
    }

    /** Every field of a request, for something that failed and is none. */
    public static ObjectNode blank(String id) {
        return unmasked(new Ticket(id, "", "", new byte[0], TransactionRequest.EMPTY));
    }

    /** With its real passwords, for quarantine to replay. */
    static ObjectNode unmasked(Ticket ticket) {
        return new TicketJson().describe(ticket);
    }

    public ObjectNode request(Ticket ticket) {
        return Passwords.mask(describe(ticket));
    }

    public ObjectNode result(Ticket ticket) {
        ObjectNode json = Json.MAPPER.createObjectNode().set("transactionRequest", request(ticket));
        ArrayNode records = json.putArray("records");
        for (Ticket each : ticket.children.isEmpty() ? List.of(ticket) : childrenOf.apply(ticket)) {
            each.outcomes.forEach(outcome ->
                    outcome.rows().forEach(row -> records.addRawValue(new RawValue(new String(row, UTF_8)))));
        }
        return json;
    }

    private ObjectNode describe(Ticket ticket) {
        TransactionRequest request = ticket.request();
        List<Outcome> outcomes = ticket.outcomes;
        ObjectNode json = Json.MAPPER.createObjectNode();
        ArrayNode statements = json.putArray("statements");
        for (int i = 0; i < ticket.size(); i++) {
            describe(statements.addObject(), request.statements().get(i), i < outcomes.size() ? outcomes.get(i) : null);
        }
        json.put("fuzeId", ticket.id()).put("batchId", ticket.batchId).put("parentId", ticket.parentId);
        put(json, "metadata", request.metadata())
                .put("requestType", request.requestType().name());
        // The SDK reads one endpoint here.
        put(
                json,
                "sendResultsTo",
                request.route().isEmpty() ? null : request.route().getFirst());
        if (!request.route().isEmpty()) {
            put(json, "route", request.route());
        }
        json.put("status", ticket.status().name());
        put(json, "requiredBookmarks", request.requiredBookmarks())
                .put("returnedBookmark", ticket.bookmark)
                .put("queryAttemptNumber", ticket.attempts)
                .put("creationTime", time(ticket.createdAt))
                .putNull("timeToCreate");
        putTimes(json, outcomes).put("splitAllowed", request.splitAllowed()).putNull("children");
        List<Ticket> children = childrenOf.apply(ticket);
        if (!children.isEmpty()) {
            json.putArray("children")
                    .addAll(children.stream().<JsonNode>map(this::describe).toList());
        }
        Optional<Outcome.Cause> error = outcomes.stream()
                .flatMap(outcome -> Stream.ofNullable(outcome.error()))
                .findFirst();
        json.put(
                        "errorIndex",
                        error.map(Outcome.Cause::index)
                                .filter(index -> index >= 0)
                                .orElse(null))
                .put("errorCode", error.map(Outcome.Cause::code).orElse(null))
                .put("errorMessage", error.map(Outcome.Cause::message).orElse(null));
        return put(json, "neo4jCredentials", request.neo4jCredentials());
    }

    private static void describe(ObjectNode json, TransactionStatement statement, @Nullable Outcome outcome) {
        Status status = outcome == null ? Status.NOT_RUN : outcome.status();
        put(json.put("statement", statement.statement()), "parameters", statement.parameters());
        putTimes(json, outcome == null || status == Status.NOT_RUN ? List.of() : List.of(outcome));
        put(json, "metadata", statement.metadata());
        put(json, "actions", statement.actions())
                .put("status", status.name())
                .put("executed", status != Status.NOT_RUN);
    }

    /** The SDK cannot read a null time, so one that is not set is the epoch. */
    private static ObjectNode putTimes(ObjectNode json, List<Outcome> outcomes) {
        long start = outcomes.isEmpty() ? 0 : outcomes.getFirst().start();
        long end = outcomes.isEmpty() ? 0 : outcomes.getLast().end();
        return json.put("startTime", time(start))
                .put("endTime", time(end))
                .put("executionDuration", outcomes.isEmpty() ? -1 : end - start);
    }

    private static ObjectNode put(ObjectNode json, String field, @Nullable Object value) {
        return value == null || List.of().equals(value)
                ? json.putNull(field)
                : json.set(field, Json.MAPPER.valueToTree(value));
    }

    private static String time(long millis) {
        return Instant.ofEpochMilli(millis).toString();
    }
}
