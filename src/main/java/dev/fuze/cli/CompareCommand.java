package dev.fuze.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "compare", description = "Lists the differences between two databases. Exits with 1 if there are any.")
final class CompareCommand implements Callable<Integer> {
    @Mixin
    ReplicationJob job = new ReplicationJob();

    @Option(names = "--to", paramLabel = "NAME", description = "The target: another instance, or a writer policy.")
    @Nullable
    String to;

    @Option(names = "--limit", paramLabel = "N", description = "The most differences to list. Default: 1000.")
    @Nullable
    Integer limit;

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws InterruptedException {
        var options = new HashMap<String, @Nullable Object>();
        options.put("to", to);
        options.put("limit", limit);
        JsonNode done = job.run("compare", options, output.err());
        var lines = new StringJoiner("\n");
        for (JsonNode each : done.get("differences")) {
            String values = each.hasNonNull("field")
                    ? " %s: %s in the source, %s in the target"
                            .formatted(each.get("field").asText(), each.get("source"), each.get("target"))
                    : "";
            lines.add(Output.oneLine(
                    each.get("kind").asText() + " " + each.get("entity").asText() + values));
        }
        long differences = done.at("/counts/differences").asLong();
        lines.add("Compared " + ReplicationJob.entities(done) + ": "
                + Output.count(differences, "difference", "differences"));
        output.result(done, lines.toString());
        return differences == 0 ? 0 : Main.FAILED;
    }
}
