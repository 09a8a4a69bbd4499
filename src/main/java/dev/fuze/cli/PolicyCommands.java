package dev.fuze.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.component.write.Terms;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.runtime.PolicyFile;
import dev.fuze.trigger.Relay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "policy", description = "Saves, lists, activates and inspects the policies of a running Fuze.")
final class PolicyCommands {

    private static final String NAME = "A policy's name, or CLUSTER/NAME.";

    @Command(description = "Lists every policy, with its state and counts.")
    void list(@Mixin Remote remote, @Mixin Output output) {
        List<JsonNode> reports = remote.client()
                .get("forwardingStatus")
                .path("policies")
                .valueStream()
                .filter(report -> !isFuzesOwn(report) || hasNews(report))
                .toList();
        output.table(
                reports,
                List.of("POLICY", "KIND", "STATE", "RECEIVED", "SENT", "BACKLOG", "QUARANTINE", "CAUSE"),
                reports.stream()
                        .map(report -> Stream.of(
                                        "/policy",
                                        "/kind",
                                        "/state",
                                        "/counts/received",
                                        "/counts/sent",
                                        "/backlog",
                                        "/quarantine",
                                        "/cause")
                                .map(field -> report.at(field).asText(""))
                                .toList()));
    }

    @Command(description = "Prints a policy as JSON, with its passwords masked. It can be edited and saved again.")
    void show(
            @Parameters(paramLabel = "POLICY", description = NAME) String name,
            @Option(names = "--versions", description = "Includes its earlier versions.") boolean versions,
            @Mixin Remote remote,
            @Mixin Output output) {
        JsonNode policy = remote.client().get(path(name, "retrievePolicy")).path("policy");
        if (!versions) {
            policy.withObject("/metadata").remove("versions");
        }
        output.result(policy, policy.toPrettyString());
    }

    @Command(
            description =
                    "Shows how a policy is doing. Exits with 1 while it waits for a server or has stopped on an error.")
    int status(
            @Parameters(paramLabel = "POLICY", description = NAME) String name,
            @Mixin Remote remote,
            @Mixin Output output) {
        JsonNode answer = remote.client().get(path(name, "forwardingStatus"));
        var rows = new ArrayList<List<String>>();
        for (String field : List.of("kind", "status", "state", "cause", "quarantine", "backlog")) {
            if (answer.hasNonNull(field)) {
                rows.add(List.of(field, answer.path(field).asText()));
            }
        }
        answer.path("waiting").forEachEntry((place, size) -> rows.add(List.of("waiting", size + " " + place)));
        answer.path("counts").forEachEntry((what, count) -> rows.add(List.of(what, count.asText())));
        output.table(answer, List.of("policy", answer.path("policy").asText()), rows.stream());
        return answer.hasNonNull("cause") ? Main.FAILED : 0;
    }

    @Command(
            description =
                    "Saves a policy from a JSON or YAML file. {{env:NAME}} in a value is filled in from this shell.")
    void save(
            @Parameters(paramLabel = "FILE", description = "The policy.") Path file,
            @Option(names = "--name", paramLabel = "POLICY", description = NAME + " Default: the file's name.")
                    @Nullable
                    String name,
            @Option(names = "--activate", description = "Activates it, whatever status the file has.") boolean activate,
            @Mixin Remote remote,
            @Mixin Output output) {
        PolicyFile source = new PolicyFile(file);
        PolicyId id = PolicyId.parse(requireNonNullElse(name, source.name()));
        ObjectNode policy = source.resolve(System.getenv());
        if (activate) {
            policy.put("status", PolicyStatus.ACTIVE.name());
        }
        JsonNode saved = remote.client()
                .call("POST", Client.path(id, "savePolicy"), policy)
                .path("policy");
        output.result(saved, "Saved " + id + ". It is " + saved.path("status").asText() + ".");
    }

    @Command(description = "Starts a policy. Exits with 1 if its routes cannot start.")
    int activate(
            @Parameters(paramLabel = "POLICY", description = NAME) String name,
            @Mixin Remote remote,
            @Mixin Output output) {
        Client client = remote.client();
        client.call("POST", path(name, "activatePolicy"), null);
        JsonNode report = client.get(path(name, "forwardingStatus"));
        String status = report.path("status").asText();
        String cause = report.hasNonNull("cause")
                ? " But: " + Output.oneLine(report.path("cause").asText())
                : "";
        output.result(report, PolicyId.parse(name) + " is " + status + "." + cause);
        return status.equals(PolicyStatus.ACTIVE.name()) ? 0 : Main.FAILED;
    }

    @Command(description = "Drains and stops a policy. Its messages wait at the source.")
    void deactivate(
            @Parameters(paramLabel = "POLICY", description = NAME) String name,
            @Mixin Remote remote,
            @Mixin Output output) {
        output.result(
                remote.client().call("POST", path(name, "deactivatePolicy"), null),
                PolicyId.parse(name) + " is INACTIVE.");
    }

    @Command(description = "Deletes a policy. Messages that still wait in the store go to quarantine.")
    void delete(
            @Parameters(paramLabel = "POLICY", description = NAME) String name,
            @Mixin Remote remote,
            @Mixin Output output) {
        output.result(
                remote.client().call("DELETE", path(name, "deletePolicy"), null),
                "Deleted " + PolicyId.parse(name) + ".");
    }

    private static boolean isFuzesOwn(JsonNode report) {
        return List.of(Relay.NAME, Terms.NO_POLICY)
                .contains(report.path("policy").asText());
    }

    private static boolean hasNews(JsonNode report) {
        return report.hasNonNull("cause")
                || report.path("backlog").asLong() + report.path("quarantine").asLong() > 0;
    }

    private static String path(String name, String operation) {
        return Client.path(PolicyId.parse(name), operation);
    }
}
