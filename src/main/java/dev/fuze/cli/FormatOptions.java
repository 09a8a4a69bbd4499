package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.Documents;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.ingest.Format;
import dev.fuze.policy.ingest.RecordDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** How {@code fuze ingest} reads a file's records, and what it writes for them. */
final class FormatOptions {

    private static final Pattern ONE_JSON_VALUE = Pattern.compile("\\uFEFF?\\s*(\\[|\\{ *\\R)");

    enum Kind {
        JSON,
        CSV,
        LINES
    }

    /** Exactly one of these is given. */
    static final class Writing {
        @Option(names = "--query", paramLabel = "CYPHER", description = "Runs for each record, which is $that.")
        @Nullable
        String query;

        @Option(names = "--model", paramLabel = "FILE", description = "A graph model, as JSON.")
        @Nullable
        Path model;
    }

    @ArgGroup(multiplicity = "1")
    Writing writing = new Writing();

    @Option(
            names = "--mapping",
            paramLabel = "FILE",
            description = "The model's mapping, as JSON. Default: fields named as its attributes.")
    @Nullable
    Path mapping;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "json (a value on each line), csv or lines. Default: by the file's extension.")
    @Nullable
    Kind kind;

    @Option(names = "--no-header", description = "The CSV has no header row, and a record is a list.")
    boolean noHeader;

    @Option(
            names = "--delimiter",
            paramLabel = "NAME",
            description = "comma, semicolon, colon, tab or pipe. Default: as the header shows.")
    Format.@Nullable CsvCharacter delimiter;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Default: ${DEFAULT-VALUE}.")
    String encoding = "UTF-8";

    /** The file's text, unpacked. */
    static InputStream open(Path file) throws IOException {
        InputStream raw = Files.newInputStream(file);
        try {
            return isCompressed(file) ? new GZIPInputStream(raw, 1 << 16) : raw;
        } catch (IOException e) {
            raw.close();
            throw new Failure.Outage(file + " cannot be unpacked", e);
        }
    }

    private static boolean isCompressed(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** The stream's settings, but for its path. */
    ObjectNode settingsFor(Path file) throws IOException {
        Kind read = kind != null ? kind : kindOf(file);
        ObjectNode settings =
                Json.MAPPER.createObjectNode().put("type", "FileIngest").put("encoding", encoding);
        if (isCompressed(file)) {
            settings.putArray("recordDecoders").add(RecordDecoder.Gzip.name());
        }
        ObjectNode format = settings.putObject("format").put("query", writing.query);
        format.put(
                "type",
                (writing.model == null ? "Cypher" : "Graph")
                        + switch (read) {
                            case JSON -> "Json";
                            case CSV -> "Csv";
                            case LINES -> "Line";
                        });
        if (read == Kind.CSV || noHeader) {
            format.put("headers", !noHeader);
        }
        format.put("delimiter", delimiter == null ? null : delimiter.name());
        format.set("model", json(writing.model));
        format.set("mapping", json(mapping));
        return settings;
    }

    private static @Nullable ObjectNode json(@Nullable Path file) throws IOException {
        try {
            return file == null ? null : Documents.parse(Files.readAllBytes(file));
        } catch (InvalidDocumentException e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage());
        }
    }

    /** Read by the line, one JSON value on many lines would go to quarantine piece by piece. */
    private static Kind requireJsonLines(Path file) throws IOException {
        try (InputStream in = open(file)) {
            if (ONE_JSON_VALUE.matcher(new String(in.readNBytes(100), UTF_8)).lookingAt()) {
                throw new IllegalArgumentException(
                        file
                                + " is not a record on each line; convert it, as with jq -c '.[]', or insist with --format json");
            }
        }
        return Kind.JSON;
    }

    private static Kind kindOf(Path file) throws IOException {
        return switch (file.toString()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.gz$", "")
                .replaceFirst(".*\\.", "")) {
            case "json" -> requireJsonLines(file);
            case "jsonl", "ndjson" -> Kind.JSON;
            case "csv", "tsv" -> Kind.CSV;
            case "txt", "log" -> Kind.LINES;
            default ->
                throw new IllegalArgumentException("the name " + file + " does not tell its format; give --format");
        };
    }
}
