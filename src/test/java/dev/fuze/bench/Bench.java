package dev.fuze.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.slf4j.LoggerFactory;

/** {@code ./fuze bench [NAME...]}: each figure beside its baseline, from one run on real servers. */
public final class Bench {

    /** Prints its figures with {@link Rates#compare}. It may keep files in the folder. */
    @FunctionalInterface
    interface Benchmark {
        void run(Path folder) throws Exception;
    }

    private static final SequencedMap<String, Benchmark> ALL = new LinkedHashMap<>();

    static {
        ALL.put("distribute", DistributeBench::run);
        ALL.put("replicate", ReplicateBench::run);
        ALL.put("capture", _ -> CaptureBench.run());
        ALL.put("write", WriteBench::run);
        ALL.put("ingest", IngestBench::run);
        ALL.put("standing", StandingBench::run);
    }

    private Bench() {}

    public static void main(String[] names) throws Exception {
        List<String> chosen = names.length == 0 ? List.copyOf(ALL.keySet()) : List.of(names);
        if (!ALL.keySet().containsAll(chosen)) {
            System.err.println("fuze: the benchmarks are " + String.join(", ", ALL.keySet()));
            System.exit(2);
        }
        System.out.printf(
                "%d cores, %s, Java %s; each rate is the median of %d runs after a warm-up%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                Runtime.version().feature(),
                Rates.RUNS);
        int exitCode = 0;
        for (String name : chosen) {
            Path folder = Files.createTempDirectory("fuze-bench");
            try {
                ALL.get(name).run(folder);
            } catch (Exception | AssertionError e) {
                LoggerFactory.getLogger(Bench.class).error("The benchmark {} failed", name, e);
                exitCode = 1;
            } finally {
                org.apache.camel.util.FileUtil.removeDir(folder.toFile());
            }
        }
        System.exit(exitCode);
    }
}
