package dev.fuze.plugin;

import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;
import org.neo4j.values.AnyValue;

/** Sending, under the name that GraphGrid's fork of APOC gave it. */
@SuppressWarnings("NullAway.Init")
public final class BrokerProcedures {

    static final String SEND = "apoc.broker.send";

    /** The arguments, echoed. */
    public record Sent(String connectionName, AnyValue message, AnyValue configuration) {}

    @Context
    public GraphDatabaseService database;

    @Context
    public Transaction transaction;

    /** A reading procedure, as it changes none of the user's data: that tells a trigger that sends from one that writes. */
    @Procedure(name = SEND, mode = Mode.READ)
    @Description("Sends a message to a broker through Fuze, if and when this transaction commits.")
    public Stream<Sent> send(
            @Name("connectionName") @Nullable String connectionName,
            @Name("message") AnyValue message,
            @Name("configuration") AnyValue configuration) {
        Attachment.captureOf(database).requireStandalone();
        if (connectionName == null || connectionName.isBlank()) {
            throw new IllegalArgumentException(SEND + " needs a connection name");
        }
        MessageJson json = new MessageJson(transaction);
        Map<String, Object> destination = GraphValues.fromNeo4j(json.object(configuration, "configuration"));
        if (Stream.of("topic", "exchangeName", "queueName")
                .noneMatch(key -> destination.get(key) instanceof String name && !name.isBlank())) {
            throw new IllegalArgumentException("The configuration of " + SEND
                    + " must name a topic, an exchangeName or a queueName; its keys are " + destination.keySet());
        }
        Agenda.send(
                transaction,
                new Message(connectionName, destination, MessageJson.toBytes(json.object(message, "message"))));
        return Stream.of(new Sent(connectionName, message, configuration));
    }
}
