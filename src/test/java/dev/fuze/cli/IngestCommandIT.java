package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuze.testing.Servers;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestCommandIT {

    @TempDir
    static Path folder;

    private static TestFuze fuze;
    private final String label = TestBroker.uniqueName();
    private final String create = "CREATE (:" + label + " {n: toInteger($that.n)})";

    @BeforeAll
    static void start() {
        fuze = new TestFuze(TestFuze.settings(folder.resolve("data"), Servers.neo4j()));
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    @Test
    void shouldLoadAFileOfSeveralPiecesAndLeaveNothingBehind() throws IOException {
        String padding = "x".repeat(3000);
        Path file = Files.writeString(
                folder.resolve("a b.csv"),
                IntStream.rangeClosed(1, 3000)
                        .mapToObj(n -> n + ";" + padding + "\n")
                        .collect(Collectors.joining("", "n;note\n", "")));

        Cli ingest = Cli.against(fuze.api(), "ingest", file, "--query", create, "--json");

        assertThat(ingest.ok()).contains("\"ingested\":3000");
        assertThat(sum()).isEqualTo(3000 * 3001 / 2);
        assertThat(fuze.api()
                        .get("/api/v1/ingest/" + ingest.json().get("stream").asText())
                        .status())
                .isEqualTo(404);
        assertThat(folder.resolve("data/ingest/uploads")).isEmptyDirectory();
    }

    @Test
    void shouldReportBadRecordsAndWriteNoneTwice() throws IOException {
        Path file = folder.resolve("mixed.jsonl.gz");
        try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("{\"n\": 1}\n{oops\n{\"n\": 2}\n".getBytes(UTF_8));
        }

        Cli first = Cli.against(fuze.api(), "ingest", file, "--query", create);
        Cli second = Cli.against(fuze.api(), "ingest", file, "--query", create);

        assertThat(List.of(first.exitCode(), second.exitCode())).containsOnly(1);
        assertThat(first.out()).contains("Ingested 2 records", "1 went to quarantine");
        assertThat(second.err()).contains("has this file already");
        assertThat(sum()).isEqualTo(3);
    }

    @Test
    void shouldLoadIntoAModel() throws IOException {
        Path model = Files.writeString(folder.resolve("model.json"), """
                {"nodes": [{"name": "%s", "key": ["n"], "attributes": [{"name": "n", "type": "integer"}]}], "edges": []}""".formatted(label));
        Path file = Files.writeString(folder.resolve("keys.csv"), "n\n4\n5\n4\n");

        Cli.against(fuze.api(), "ingest", file, "--model", model, "--name", label)
                .ok();

        assertThat(sum()).isEqualTo(9);
        Files.writeString(file, "n\n6\n");
        assertThat(Cli.against(fuze.api(), "ingest", file, "--model", model, "--name", label)
                        .error(1))
                .contains("another file");
    }

    @Test
    void shouldRefuseWhatCannotWork() throws IOException {
        Path file = Files.writeString(folder.resolve("few.csv"), "n\n1\n");

        assertThat(Cli.against(fuze.api(), "ingest", file, "--query", "CREATE (")
                        .error(1))
                .contains("format.query");
        assertThat(Cli.against(fuze.api(), "ingest", file, "--query", "CREATE ({n: nope(1)})")
                        .error(1))
                .contains("nope");
        assertThat(Cli.against(fuze.api(), "ingest", folder.resolve("absent.csv"), "--query", create)
                        .error(1))
                .contains("absent.csv does not exist");
        assertThat(Cli.against(fuze.api(), "ingest", file).error(2)).contains("--query");
    }

    private long sum() {
        return Servers.driver(Servers.neo4j())
                .executableQuery("MATCH (each:" + label + ") RETURN sum(each.n)")
                .execute()
                .records()
                .getFirst()
                .get(0)
                .asLong();
    }
}
