package dev.fuze.api;

import static dev.fuze.api.Shape.ANYTHING;
import static dev.fuze.api.Shape.EMPTY;
import static dev.fuze.api.Shape.TEXT;
import static dev.fuze.api.Shape.field;

import dev.fuze.component.standing.LiveResults;
import dev.fuze.component.write.Status;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Policy;
import dev.fuze.policy.StandingPolicy;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.TransactionStatement;
import dev.fuze.policy.standing.Output;
import dev.fuze.replicate.Job;
import dev.fuze.runtime.Doctor;
import dev.fuze.runtime.Outline;
import dev.fuze.runtime.Quarantined;
import dev.fuze.runtime.Report;
import dev.fuze.runtime.Streams;
import dev.fuze.runtime.Taps;
import dev.fuze.runtime.Trials;
import dev.fuze.runtime.Uploads;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes each {@code api:} operation. One that is missing here is still listed, with an answer of any shape. */
final class Operations {

    private static final Shape POLICY = Shape.of(Policy.class);
    private static final Shape ENDPOINTS =
            Shape.of(BrokerEndpoint.class).or(Shape.of(BrokerEndpoint.class).list());

    private static final Shape REQUEST = Shape.fieldsOf(TransactionRequest.class)
            .withOptional("statement", TEXT)
            .withOptional("parameters", ANYTHING.byName())
            .withOptional("actions", Shape.of(TransactionStatement.Actions.class))
            .withOptional("sendResultsTo", ENDPOINTS)
            .withOptional("status", Shape.of(Status.class))
            .withOptional("messageBase64", Shape.of(byte[].class))
            .named("TransactionRequest");

    private static final Shape RESULT = field(
            "transactionResult",
            field("transactionRequest", REQUEST)
                    .with("records", ANYTHING.byName().list()));

    private final Map<String, Operation> all = new HashMap<>();

    Operations() {
        addPolicies();
        addStatus();
        addQuarantine();
        addWriter();
        addIngest();
        addStanding();
        addReplication();
        addOperator();
    }

    /** A name's part after a slash only selects among like operations. */
    Operation find(String name) {
        return all.getOrDefault(name.replaceFirst("/.*", ""), Operation.of(name, ANYTHING));
    }

    private void add(String name, String summary, @Nullable Shape answer, String... query) {
        all.put(name, Operation.of(summary, answer, query));
    }

    private void add(String name, String summary, Shape body, @Nullable Shape answer, String... query) {
        all.put(name, Operation.of(summary, answer, query).taking(body));
    }

    private void addPolicies() {
        add("savePolicy", "Saves a policy", POLICY, field("policy", POLICY));
        add("retrievePolicy", "Gives a policy, with its passwords masked", field("policy", POLICY));
        add("activatePolicy", "Starts a policy", EMPTY);
        add("deactivatePolicy", "Drains and stops a policy", EMPTY);
        add("deletePolicy", "Deletes a policy", EMPTY);
        add("activePolicies", "Lists the active policies of one kind", field("activePolicies", POLICY.list()));
        add(
                "listPolicies",
                "Outlines every policy",
                field("policies", Shape.of(Outline.class).list()));
        add(
                "examplePolicies",
                "Gives the example policies",
                field("examples", Shape.of(ExamplePolicies.Example.class).list()));
        add(
                "tryPolicy",
                "Shows what a policy would make of a message",
                EMPTY.withOptional("policy", POLICY.or(TEXT)).withOptional("message", ANYTHING),
                field("results", Shape.of(Trials.Result.class).list()));
        all.put("exportPolicy", Operation.text("Gives a policy's Camel routes", "application/yaml"));
    }

    private void addStatus() {
        add("status", "Answers whenever Fuze runs", field("status", TEXT));
        add("health", "Says whether every policy works; if not, with 503", Shape.of(StatusOperations.Health.class));
        add("forwardingStatus", "Shows how a policy is doing", Shape.of(Report.class));
        add(
                "allForwardingStatus",
                "Shows how every policy is doing",
                field("policies", Shape.of(Report.class).list()));
        add("openApi", "Gives this document", ANYTHING.byName());
        add("policySchema", "Gives the JSON Schema of policies", ANYTHING.byName());
        all.put("metrics", Operation.text("Gives metrics in Prometheus's format", "text/plain"));
    }

    private void addQuarantine() {
        add(
                "viewQuarantine",
                "Lists entries, oldest first",
                field("quarantine", REQUEST.list()).withOptional("next", Shape.of(Long.class)),
                "policy",
                "limit",
                "after");
        add("replayQuarantine", "Replays all entries, or one policy's", Shape.of(Quarantined.Replayed.class), "policy");
        add("replayEntry", "Replays an entry; a body replaces its message", ANYTHING, EMPTY);
        add("quarantineBacklog", "Moves what waits in the store for a policy to quarantine", EMPTY, "policy");
        add("clearQuarantine", "Drops a policy's entries, or else the Writer's", EMPTY, "policy");
        add("dropEntry", "Drops an entry", EMPTY);
    }

    private void addWriter() {
        Shape id = field("fuzeId", TEXT);
        add("write", "Runs statements that may write", REQUEST, RESULT);
        add("read", "Runs statements that only read", REQUEST, RESULT);
        add("writeAsync", "Stores a request that may write, and runs it soon", REQUEST, id);
        add("readAsync", "Stores a request that only reads, and runs it soon", REQUEST, id);
        add("queueRequest", "Stores a request, to run with others", REQUEST, id);
        add("executeQueued", "Runs the queued requests", EMPTY);
        add("requestStatus", "Says where a request stands", field("status", Shape.of(Status.class)), "fuzeId");
        add("request", "Gives a request", field("transactionRequest", REQUEST), "fuzeId");
        add("result", "Gives a request's result", RESULT, "fuzeId");
    }

    private void addIngest() {
        Shape stream = Shape.of(Streams.Info.class);
        add(
                "createStream",
                "Starts a stream. The body is an IngestPolicy with its source's fields at the top",
                ANYTHING.byName(),
                (Shape) null);
        add("listStreams", "Lists the streams", stream.byName());
        add("getStream", "Shows a stream", stream);
        add("pauseStream", "Pauses a stream", stream);
        add("startStream", "Resumes a stream", stream);
        add("deleteStream", "Deletes a stream", stream);
        add(
                "neighbourhood",
                "Gives the entities around a node of a graph model",
                ANYTHING.byName(),
                "type",
                "key",
                "depth",
                "limit");
        add(
                "queryCypher",
                "Runs Quine's Cypher on the default database",
                field("text", TEXT).withOptional("parameters", ANYTHING.byName()),
                field("columns", TEXT.list()).with("results", ANYTHING.list().list()));
    }

    private void addStanding() {
        Shape output = Shape.of(Output.class);
        Shape registered = Shape.fieldsOf(StandingPolicy.class)
                .with("name", TEXT)
                .with("internalId", TEXT)
                .with("stats", Shape.of(LiveResults.Stats.class).byName())
                .named("StandingQuery");
        all.put(
                "createStanding",
                Operation.of("Starts a standing query", null)
                        .taking(Shape.fieldsOf(StandingPolicy.class))
                        .withStatus(201));
        add("listStanding", "Lists the standing queries", registered.list());
        add("getStanding", "Shows a standing query", registered);
        add("deleteStanding", "Deletes a standing query", registered);
        all.put(
                "addOutput",
                Operation.of("Adds an output to a standing query", null)
                        .taking(output)
                        .withStatus(201));
        add("deleteOutput", "Removes an output from a standing query", output);
        all.put(
                "propagate",
                Operation.of("Applies standing queries to the stored data", null, "name")
                        .withStatus(202));
    }

    private void addReplication() {
        Shape job = Shape.of(Job.Progress.class);
        Shape notes = ANYTHING.byName().list();
        add(
                "viewConflicts",
                "Lists a writer policy's conflicts and unmatched entities",
                field("conflicts", notes).with("unmatched", notes));
        add("clearConflicts", "Forgets a writer policy's conflicts and unmatched entities", EMPTY);
        add("skipReplication", "Gives up on what a writer policy's link is stuck at", field("skipped", TEXT.list()));
        add("backfill", "Starts sending existing data through a replication trigger", job, "from", "trigger");
        add("compare", "Starts comparing two databases", job, "from", "trigger", "to", "limit");
        add("viewJob", "Shows how far a backfill or a comparison has come", job);
        add("cancelJob", "Cancels a backfill or a comparison", EMPTY);
    }

    private void addOperator() {
        add("doctor", "Tests every server and plugin", Shape.of(Doctor.Diagnosis.class));
        add("send", "Sends messages to a broker", Shape.of(Taps.Sending.class), Shape.of(Taps.Sent.class));
        add("openTail", "Begins to read from a broker", Shape.of(Taps.Tailing.class), field("id", TEXT));
        add("readTail", "Gives the next messages, or none after two seconds", Shape.of(Taps.Messages.class), "limit");
        add("acknowledgeTail", "Settles the messages last given", EMPTY);
        add("closeTail", "Ends a tail, and returns what was not acknowledged", EMPTY);
        add(
                "upload",
                "Writes the body into a file of the ingest folder",
                ANYTHING,
                Shape.of(Uploads.Upload.class),
                "offset");
        add("deleteUpload", "Deletes an uploaded file", EMPTY);
    }
}
