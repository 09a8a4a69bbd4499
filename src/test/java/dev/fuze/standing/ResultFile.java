package dev.fuze.standing;

import static dev.fuze.testing.StandingApi.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.testing.TestBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The file of an output, in the ingest folder of a Fuze with this data folder. */
record ResultFile(Path file) {

    static ResultFile in(Path data) {
        return new ResultFile(data.resolve("ingest").resolve(TestBroker.uniqueName() + ".jsonl"));
    }

    Map<String, Object> asOutput() {
        return output("WriteToFile", "path", file.getFileName().toString());
    }

    /** Each result as + or - and its data, with single quotes. */
    List<String> results() {
        try {
            String text = Files.exists(file) ? Files.readString(file) : "";
            return text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .map(ResultFile::brief)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> awaitResults(int count) {
        return await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .until(this::results, results -> results.size() >= count);
    }

    static String brief(String result) {
        JsonNode json = Json.read(result.getBytes(UTF_8), JsonNode.class);
        return (json.required("meta").required("isPositiveMatch").asBoolean() ? "+" : "-")
                + json.required("data").toString().replace('"', '\'');
    }
}
