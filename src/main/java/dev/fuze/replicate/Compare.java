package dev.fuze.replicate;

import dev.fuze.change.replica.Comparison;
import dev.fuze.graph.Graph;
import dev.fuze.policy.Trigger;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.neo4j.driver.Record;

/** Lists where two databases differ in what a replication trigger selects: each is looked for in the other. */
record Compare(Supplier<Graph> source, Supplier<Graph> target, Trigger trigger, int limit) implements Job.Work {
    private static final String DESCRIBE = "CALL fuze.replica.describe($config, $relationships, $from, $last)";
    private static final String DIFFERENCES = "CALL fuze.replica.differences($config, $entities)";

    @Override
    public void run(Job job) throws InterruptedException {
        List.of("nodes", "relationships", "differences").forEach(what -> job.count(what, 0));
        for (boolean relationships : List.of(false, true)) {
            scan(job, relationships, true);
            scan(job, relationships, false);
        }
    }

    private void scan(Job job, boolean relationships, boolean fromSource) throws InterruptedException {
        String what = relationships ? "relationships" : "nodes";
        Supplier<Graph> described = fromSource ? source : target;
        Map<String, Object> config = trigger.outlet();
        job.scan(what + " of the " + (fromSource ? "source" : "target"), described, relationships, (from, last) -> {
            Record page = job.call(
                            described,
                            DESCRIBE,
                            Map.of("config", config, "relationships", relationships, "from", from, "last", last))
                    .getFirst();
            Map<String, Object> question = Map.of("config", config, "entities", page.get("entities"));
            for (Record row : job.call(fromSource ? target : source, DIFFERENCES, question)) {
                report(job, row, fromSource);
            }
            job.count(what, fromSource ? page.get("count").asLong() : 0);
            return page.get("next").asLong();
        });
    }

    private void report(Job job, Record row, boolean fromSource) {
        String here = fromSource ? "SOURCE" : "TARGET";
        Comparison.Kind found = Comparison.Kind.valueOf(row.get("kind").asString());
        String kind = switch (found) {
            case ABSENT -> "ONLY_IN_" + here;
            case NO_KEY -> "NO_KEY_IN_" + here;
            case AMBIGUOUS_KEY -> "AMBIGUOUS_IN_" + (fromSource ? "TARGET" : "SOURCE");
            case DIFFERENT -> "DIFFERENT";
        };
        if (fromSource || found != Comparison.Kind.DIFFERENT) {
            Map<String, Object> values = row.asMap();
            job.report(
                    new Job.Difference(
                            kind,
                            row.get("entity").asString(),
                            (String) values.get("field"),
                            (String) values.get("theirs"),
                            (String) values.get("ours")),
                    limit);
        }
    }
}
