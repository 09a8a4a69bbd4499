package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.ingest.QuineSettings;
import dev.fuze.runtime.Streams;
import dev.fuze.runtime.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ingest",
        description = {
            "Loads a CSV, JSON Lines or text file into the default database of a running Fuze.",
            "If you interrupt it, Fuze goes on; run it again to follow. No record is written twice."
        },
        footer = {
            "%nExample:",
            "  fuze ingest people.csv --query 'MERGE (p:Person {id: $that.id}) SET p.name = $that.name'"
        })
final class IngestCommand implements Callable<Integer> {

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);
    private static final int PIECE_BYTES = 8 << 20;

    private record Result(String stream, long ingested, long quarantined, JsonNode skipped, boolean kept) {}

    @Parameters(paramLabel = "FILE", description = "A file on this machine. One that ends in .gz is unpacked.")
    Path file = Path.of("");

    @Mixin
    FormatOptions format = new FormatOptions();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Keeps the stream under this name. Default: it goes once all is written.")
    @Nullable
    String name;

    @Mixin
    Remote remote = new Remote();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IllegalArgumentException(file + " is not a plain file");
        }
        ObjectNode settings = format.settingsFor(file);
        String upload = fingerprint(settings);
        settings.put("path", Uploads.pathOf(upload));
        // A mistake shows now, and not after the upload.
        PolicyReader.read(QuineSettings.toPolicy(Json.bytes(settings)), null);
        var stream = new PolicyId("default", requireNonNullElse(name, "file-" + upload.substring(0, 12)));
        long lines = countLines();

        Client client = remote.client();
        JsonNode stats;
        try (var bar = new ProgressBar(output.err(), Output.isTerminal())) {
            if (!resume(client, stream, upload, bar)) {
                create(client, stream, upload, settings, bar);
            }
            stats = follow(client, stream, lines, bar);
        }
        long quarantined = client.get(Client.path(stream, "forwardingStatus"))
                .path("quarantine")
                .asLong();
        var result = new Result(
                stream.name(),
                stats.path("ingestedCount").asLong(),
                quarantined,
                stats.withObject("/skipped"),
                name != null || quarantined > 0);
        client.call("DELETE", Uploads.pathOf(upload), null);
        if (!result.kept()) {
            client.call("DELETE", pathOf(stream), null);
        }
        output.result(result, inWords(result));
        return quarantined == 0 ? 0 : Main.FAILED;
    }

    /** Whether Fuze has this very load already. */
    private boolean resume(Client client, PolicyId stream, String upload, ProgressBar bar) {
        JsonNode known = client.get("/api/v1/ingest").path(stream.name());
        if (known.isMissingNode()) {
            return false;
        } else if (!known.at("/settings/path").asText().equals(Uploads.pathOf(upload))) {
            throw new IllegalArgumentException("the stream " + stream.name() + " exists, with another file or format");
        }
        bar.note("Fuze has this file already, as the stream " + stream.name() + ". No record is written again.");
        client.call("POST", Client.path(stream, "activatePolicy"), null);
        return true;
    }

    private void create(Client client, PolicyId stream, String upload, ObjectNode settings, ProgressBar bar)
            throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            long size = Files.size(file);
            long offset = 0;
            byte[] piece;
            do {
                piece = in.readNBytes(PIECE_BYTES);
                client.call("PUT", Uploads.pathOf(upload) + "?offset=" + offset, piece);
                offset += piece.length;
                bar.show("Uploading", offset, size, (offset >> 20) + " MiB");
            } while (piece.length == PIECE_BYTES);
            client.exchange("POST", pathOf(stream), settings);
        } catch (Client.Refused e) {
            client.call("DELETE", Uploads.pathOf(upload), null);
            throw e;
        }
    }

    private JsonNode follow(Client client, PolicyId stream, long lines, ProgressBar bar) throws InterruptedException {
        while (true) {
            JsonNode info = client.get(pathOf(stream));
            String message = info.path("message").asText();
            long done = info.at("/stats/ingestedCount").asLong();
            switch (Streams.Status.valueOf(info.path("status").asText())) {
                case Completed -> {
                    return info.path("stats");
                }
                case Running -> {
                    if (!message.isEmpty()) {
                        bar.note("Waiting: " + message);
                    }
                    bar.show(
                            "Writing",
                            done,
                            lines,
                            "%,d records, %,.0f a second"
                                    .formatted(
                                            done,
                                            info.at("/stats/rates/overall").asDouble()));
                }
                default ->
                    throw new IllegalStateException("the stream %s has stopped after %d records: %s"
                            .formatted(stream.name(), done, message.isEmpty() ? "it was paused" : message));
            }
            Thread.sleep(BETWEEN_LOOKS);
        }
    }

    private static String inWords(Result result) {
        var words = new StringBuilder("Ingested " + Output.count(result.ingested(), "record.", "records."));
        result.skipped()
                .forEachEntry((cause, count) -> words.append("\n")
                        .append(count)
                        .append(" wrote nothing: ")
                        .append(Output.oneLine(cause)));
        if (result.quarantined() > 0) {
            words.append("\n")
                    .append(result.quarantined())
                    .append(" went to quarantine; see: fuze quarantine list --policy ")
                    .append(result.stream());
        }
        return words.toString();
    }

    /** Equal for the same bytes, read in the same way into the same stream. */
    private String fingerprint(ObjectNode settings) throws IOException {
        String digest = Ids.digest(name + "\n" + settings);
        try (InputStream in = Files.newInputStream(file)) {
            for (byte[] piece = in.readNBytes(PIECE_BYTES); piece.length > 0; piece = in.readNBytes(PIECE_BYTES)) {
                digest = Ids.digest(digest.getBytes(UTF_8), piece);
            }
        }
        return digest;
    }

    /** Close enough to the number of records for a progress bar. It also finds a damaged archive before any is written. */
    private long countLines() throws IOException {
        try (InputStream in = FormatOptions.open(file)) {
            long lines = 0;
            for (byte[] piece = in.readNBytes(PIECE_BYTES); piece.length > 0; piece = in.readNBytes(PIECE_BYTES)) {
                for (byte each : piece) {
                    lines += each == '\n' ? 1 : 0;
                }
            }
            return lines;
        } catch (java.util.zip.ZipException | java.io.EOFException e) {
            throw new Failure.Outage(file + " cannot be unpacked", e);
        }
    }

    private static String pathOf(PolicyId stream) {
        return "/api/v1/ingest/" + Client.encode(stream.name());
    }
}
