package dev.fuze.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.runtime.Quarantined;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "quarantine",
        description = "Lists, replays and drops the messages that a running Fuze could not process.")
final class QuarantineCommands {

    private static final int LARGEST_PAGE = 1000;
    private static final int SHOWN_OF_A_MESSAGE = 40;

    /** Exactly one of these is given. */
    static final class Selection {
        @Parameters(paramLabel = "ID", description = "One entry.")
        @Nullable
        String id;

        @Option(names = "--policy", paramLabel = "POLICY", description = "Every entry of this policy.")
        @Nullable
        String policy;

        @Option(names = "--all", description = "Every entry.")
        boolean all;
    }

    @Command(description = "Lists entries, oldest first. With --json, each has its whole message.")
    void list(
            @Option(names = "--policy", paramLabel = "POLICY", description = "Only this policy's.") @Nullable
                    String policy,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "100",
                            description = "The most entries. Default: 100.")
                    int limit,
            @Mixin Remote remote,
            @Mixin Output output) {
        Client client = remote.client();
        var entries = new ArrayList<JsonNode>();
        String after = "0";
        do {
            JsonNode page = client.get("viewQuarantine?after=" + after + "&limit="
                    + Math.min(LARGEST_PAGE, limit - entries.size()) + only(policy, "&"));
            page.path("quarantine").forEach(entries::add);
            after = page.path("next").asText("");
        } while (!after.isEmpty() && entries.size() < limit);
        output.table(
                entries,
                List.of("ID", "TIME", "POLICY", "MESSAGE", "CAUSE"),
                entries.stream().map(QuarantineCommands::row));
        if (!after.isEmpty()) {
            output.err().println("There are more than these " + limit + "; raise --limit.");
        }
    }

    @Command(
            description =
                    "Runs entries again. One that fails again becomes a new entry. Exits with 1 if some cannot be replayed.")
    int replay(
            @ArgGroup(multiplicity = "1") Selection selection,
            @Option(
                            names = "--message",
                            paramLabel = "FILE",
                            description = "With an ID: a corrected message, in place of the entry's.")
                    @Nullable
                    Path message,
            @Mixin Remote remote,
            @Mixin Output output)
            throws IOException {
        if (selection.id != null) {
            byte[] corrected = message == null ? null : Files.readAllBytes(message);
            if (corrected != null && corrected.length == 0) {
                throw new IllegalArgumentException(message + " is empty");
            }
            remote.client().call("POST", "replayQuarantine/" + Client.encode(selection.id), corrected);
            output.result(new Quarantined.Replayed(1, 0), "Replayed 1 entry.");
            return 0;
        }
        if (message != null) {
            throw new ParameterException(
                    requireNonNull(output.command).commandLine(), "--message needs the ID of one entry");
        }
        JsonNode answer = remote.client().call("POST", "replayQuarantine" + only(selection.policy, "?"), null);
        long kept = answer.path("kept").asLong();
        output.result(
                answer,
                "Replayed " + Output.count(answer.path("replayed").asLong(), "entry.", "entries.")
                        + (kept == 0 ? "" : " Kept " + kept + ", whose policy is gone or has no place for them."));
        return kept == 0 ? 0 : Main.FAILED;
    }

    @Command(description = "Drops entries for good.")
    void drop(
            @Parameters(paramLabel = "ID", arity = "1..*", description = "The entries.") List<String> ids,
            @Mixin Remote remote,
            @Mixin Output output) {
        Client client = remote.client();
        ids.forEach(id -> client.call("DELETE", "clearQuarantine/" + Client.encode(id), null));
        output.result(Map.of("dropped", ids.size()), "Dropped " + Output.count(ids.size(), "entry.", "entries."));
    }

    private static List<String> row(JsonNode entry) {
        String message = entry.path("message").asText("");
        return List.of(
                entry.path("fuzeId").asText(),
                entry.path("creationTime").asText().replaceFirst("\\.\\d+", ""),
                entry.path("policy").asText(),
                message.length() > SHOWN_OF_A_MESSAGE ? message.substring(0, SHOWN_OF_A_MESSAGE - 3) + "..." : message,
                entry.path("errorMessage").asText());
    }

    private static String only(@Nullable String policy, String separator) {
        return policy == null ? "" : separator + "policy=" + Client.encode(policy);
    }
}
