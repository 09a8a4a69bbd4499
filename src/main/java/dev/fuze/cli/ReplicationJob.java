package dev.fuze.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.policy.PolicyId;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code backfill} and {@code compare} share: the source's options, and following a job to its end. */
final class ReplicationJob {
    private static final Duration POLL = Duration.ofMillis(250);

    @Parameters(paramLabel = "POLICY", description = "The trigger policy, as NAME or CLUSTER/NAME.")
    String policy = "";

    @Option(names = "--from", paramLabel = "INSTANCE", description = "The source, if the policy has several.")
    @Nullable
    String from;

    @Option(names = "--trigger", paramLabel = "NAME", description = "The replication trigger, if it has several.")
    @Nullable
    String trigger;

    @Mixin
    Remote remote = new Remote();

    /** Starts the job, shows its progress, and returns its last report. */
    JsonNode run(String operation, Map<String, @Nullable Object> more, PrintWriter progress)
            throws InterruptedException {
        var options = new TreeMap<>(more);
        options.put("from", from);
        options.put("trigger", trigger);
        var query = new StringJoiner("&", "?", "");
        options.forEach((name, value) -> {
            if (value != null) {
                query.add(name + "=" + Client.encode(value.toString()));
            }
        });
        Client client = remote.client();
        JsonNode job = client.call("POST", Client.path(PolicyId.parse(policy), operation) + query, null);
        progress.println("Job " + job.get("id").asText() + " runs in Fuze, also if this command ends.");
        for (String shown = "";
                Set.of("RUNNING", "WAITING").contains(job.get("state").asText()); ) {
            String line = job.get("step").asText() + ": " + job.get("percent") + "%"
                    + (job.hasNonNull("cause")
                            ? ", waiting: " + job.get("cause").asText()
                            : "");
            if (!line.equals(shown)) {
                progress.println(Output.oneLine(line));
                shown = line;
            }
            Thread.sleep(POLL);
            job = client.get("replicationJobs/" + job.get("id").asText());
        }
        if (!job.get("state").asText().equals("DONE")) {
            throw new IllegalStateException(job.path("cause").asText("the job was cancelled"));
        }
        return job;
    }

    static String entities(JsonNode job) {
        return Output.count(job.at("/counts/nodes").asLong(), "node", "nodes") + " and "
                + Output.count(job.at("/counts/relationships").asLong(), "relationship", "relationships");
    }
}
