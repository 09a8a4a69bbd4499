package dev.fuze.runtime;

import dev.fuze.broker.ConfiguredConnection;
import dev.fuze.component.FuzeComponent;
import dev.fuze.component.Plugin;
import dev.fuze.graph.Graph;
import dev.fuze.graph.Graphs;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.jspecify.annotations.Nullable;

/** Tests each server that a setting or a policy names, side by side. It changes nothing on them. */
public final class Doctor {

    /** How bad a finding is. */
    public enum Status {
        OK,
        WARNING,
        FAILED
    }

    /** What one test showed, and what to do about it. */
    public record Finding(
            String subject,
            Status status,
            String detail,
            @Nullable String fix) {}

    /** Databases first, then brokers. */
    public record Diagnosis(List<Finding> findings) {}

    private static final int PATIENCE_SECONDS = 20;

    private final FuzeComponent fuze;

    public Doctor(CamelContext camel) {
        this.fuze = FuzeComponent.of(camel);
    }

    /** Needs no running Fuze, and leaves the store alone. */
    public static Diagnosis examine(Settings settings) {
        var camel = new DefaultCamelContext();
        camel.addComponent("fuze", new FuzeComponent(settings));
        try {
            camel.start();
            return new Doctor(camel).examine();
        } finally {
            camel.stop();
        }
    }

    public Diagnosis examine() {
        var tests = new ArrayList<CompletableFuture<List<Finding>>>();
        fuze.graphs()
                .named()
                .distinct()
                .forEach(database ->
                        tests.add(begin("Neo4j at " + database, fixFor(database), () -> examine(database))));
        for (var connection : ConfiguredConnection.all(fuze.settings())) {
            tests.add(begin(connection.toString(), connection.advice(), () -> {
                connection.reach(fuze.getCamelContext());
                return List.of(new Finding(connection.toString(), Status.OK, "it answers", null));
            }));
        }
        return new Diagnosis(
                tests.isEmpty()
                        ? List.of(
                                new Finding(
                                        "settings",
                                        Status.FAILED,
                                        "they name no server",
                                        "set fuze.neo4j.uri and fuze.connections.*, in the file of --config or as FUZE_* variables"))
                        : tests.stream().flatMap(test -> test.join().stream()).toList());
    }

    private List<Finding> examine(Credentials database) {
        Problems.validate(database);
        Graph graph = fuze.graphs().of(database);
        graph.query("RETURN 1", Map.of());
        return List.of(
                new Finding(graph.toString(), Status.OK, "version " + graph.version(), null),
                plugin(graph, "plugin at " + database));
    }

    private static Finding plugin(Graph graph, String subject) {
        try {
            return Plugin.version(graph)
                    .map(version -> version.equals(Version.CURRENT)
                            ? new Finding(subject, Status.OK, "version " + version, null)
                            : new Finding(
                                    subject,
                                    Status.WARNING,
                                    "it has version " + version + ", and Fuze is " + Version.CURRENT,
                                    Plugin.HOW_TO_INSTALL))
                    .orElseGet(() -> new Finding(
                            subject,
                            Status.WARNING,
                            "it is not installed, so this database's changes cannot be captured",
                            "on Neo4j 5.26 or later, " + Plugin.HOW_TO_INSTALL));
        } catch (Failure e) {
            return new Finding(
                    subject,
                    Status.FAILED,
                    Failure.describe(e).replace("; " + Plugin.HOW_TO_INSTALL, ""),
                    Plugin.HOW_TO_INSTALL);
        }
    }

    private String fixFor(Credentials database) {
        boolean isDefault = Graphs.defaultCredentials(fuze.settings())
                .filter(database::equals)
                .isPresent();
        return "see that it runs and can be reached, and check "
                + (isDefault
                        ? "fuze.neo4j.uri, .username, .password and .database"
                        : "the credentials in the policy that names it");
    }

    private static CompletableFuture<List<Finding>> begin(String subject, String fix, Callable<List<Finding>> test) {
        var findings = new CompletableFuture<List<Finding>>();
        Thread.startVirtualThread(() -> {
            try {
                findings.complete(test.call());
            } catch (Exception e) {
                findings.complete(List.of(
                        new Finding(subject, Status.FAILED, Failure.describe(e).replace(subject + ": ", ""), fix)));
            }
        });
        return findings.completeOnTimeout(
                List.of(new Finding(subject, Status.FAILED, "no answer within " + PATIENCE_SECONDS + " seconds", fix)),
                PATIENCE_SECONDS,
                TimeUnit.SECONDS);
    }
}
