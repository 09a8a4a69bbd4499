package dev.fuze.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "backfill", description = "Replicates the data that a database already holds, while writes go on.")
final class BackfillCommand implements Callable<Integer> {
    @Mixin
    ReplicationJob job = new ReplicationJob();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws InterruptedException {
        JsonNode done = job.run("backfill", Map.of(), output.err());
        output.result(
                done,
                "Sent " + ReplicationJob.entities(done)
                        + ". The target has them once its writer policy has no backlog.");
        return 0;
    }
}
