package dev.fuze.component.ingest;

import static dev.fuze.testing.StreamApi.format;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.cypher.Paths;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.policy.ingest.Format;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them. */
class DocumentRecordsTest {

    private static final String QUERY = "CREATE (:Part {code: $that.code, name: $that.part_name})";
    private static final List<Map<String, String>> CLEAN = List.of(
            Map.of("code", "007", "part_name", "Bolt, \"M8\"\nzinc"), Map.of("code", "8", "part_name", "C:\\x é"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "code,part_name\n007,\"Bolt, \"\"M8\"\"\nzinc\"\n8,C:\\x é\n",
                "\uFEFFcode,part_name\r\n007,\"Bolt, \"\"M8\"\"\r\nzinc\"\r\n8,C:\\x é",
                "code,part_name\r007,\"Bolt, \"\"M8\"\"\rzinc\"\r8,C:\\x é\r",
                "sep=;\ncode;part_name\n007;\"Bolt, \"\"M8\"\"\nzinc\"\n;\n8;C:\\x é\n",
                "code\tpart_name\t\n007\t\"Bolt, \"\"M8\"\"\nzinc\"\t\n8\tC:\\x é\t\n",
                "Parts, as of May\n\n,\nCODE,Part Name\n\n007,\"Bolt, \"\"M8\"\"\nzinc\"\ncode,part_name\n8,C:\\x é\n\n",
                "code, part_name\n007, \"Bolt, \"\"M8\"\"\nzinc\"\n8, C:\\x é\n"
            })
    void shouldReadTheSameRowsHoweverTheyWereSaved(String text) throws IOException {
        assertThat(read(text.getBytes(UTF_8), true)).isEqualTo(CLEAN);
        assertThat(read(text.replace("\uFEFF", "").getBytes(UTF_16), true)).isEqualTo(CLEAN);
    }

    @Test
    void shouldNameColumnsFromAListWithOrWithoutAHeaderRow() throws IOException {
        List<String> names = List.of("code", "part_name");
        var expected = List.of(Map.of("code", "1", "part_name", "2,5 mm"));
        assertThat(read("1;2,5 mm\n".replace(",", ".").getBytes(UTF_8), names))
                .isEqualTo(List.of(Map.of("code", "1", "part_name", "2.5 mm")));
        assertThat(read("Title\nCode,Part Name\n1,\"2,5 mm\",surplus\n".getBytes(UTF_8), names))
                .isEqualTo(expected);
        assertThat(read("1,\"2,5 mm\"\n".getBytes(UTF_8), false)).isEqualTo(List.of(List.of("1", "2,5 mm")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            code,part_name/1,"open/2,b  | opens at line 2
            code,part_name/1,a,b        | 3 cells
            code,code/1,2               | code twice
            number,title/1,2            | lacks [code, part_name]
            code,part_name/1,"a"b       | not CSV
            code,part_name/1,é          | not UTF-8
            """)
    void shouldNameTheCause(String lines, String cause) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n').getBytes(ISO_8859_1), true))
                .isInstanceOf(Failure.BadData.class)
                .hasMessageContaining(cause);
    }

    @Test
    void shouldRefuseALineOverTheLimit() {
        assertThatThrownBy(() -> read(("code,part_name\n1," + "x".repeat(2000)).getBytes(UTF_8), true))
                .hasMessageContaining("line 2 is longer than the limit of 1000");
    }

    private static List<Object> read(byte[] file, Object headers) throws IOException {
        Format format = Json.MAPPER.convertValue(format("CypherCsv", QUERY, "headers", headers), Format.class);
        var reader = new RecordReader(format, List.of());
        var rows = new ArrayList<Object>();
        try (var records = new DocumentRecords(Decoding.asUtf8(new ByteArrayInputStream(file), UTF_8), format, 1000)) {
            for (var item = records.next(); item != null; item = records.next()) {
                rows.addAll(reader.read(item.bytes(), Paths.WHOLE));
            }
        }
        return rows;
    }
}
