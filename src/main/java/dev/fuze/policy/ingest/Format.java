package dev.fuze.policy.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.fuze.cypher.Cypher;
import dev.fuze.cypher.QuineQuery;
import dev.fuze.graph.GraphJson;
import dev.fuze.policy.Checked;
import dev.fuze.policy.Problems;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a record is read, and what is written for it: by a query, or by a graph model.
 *
 * @param headers for CSV: false for rows as lists, true if a header row names the columns, or a list of their names
 * @param delimiter by default a comma, unless the header shows another
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Format(
        @Nullable String query,
        @Nullable String parameter,
        @Nullable Object headers,
        @Nullable CsvCharacter delimiter,
        @Nullable CsvCharacter quoteChar,
        @Nullable CsvCharacter escapeChar,
        @Nullable GraphModel model,
        @Nullable Mapping mapping,
        Type type)
        implements Checked {

    /** Quine's names, and two for graph models. */
    public enum Type {
        CypherJson,
        CypherCsv,
        CypherLine,
        CypherRaw,
        GraphJson,
        GraphCsv;

        @JsonCreator
        static Type named(String name) {
            return Arrays.stream(values())
                    .filter(type -> type.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            name + " is not supported; the formats are " + Arrays.toString(values())));
        }

        public boolean isCsv() {
            return this == CypherCsv || this == GraphCsv;
        }

        public boolean isJson() {
            return this == CypherJson || this == GraphJson;
        }

        boolean isGraph() {
            return this == GraphJson || this == GraphCsv;
        }
    }

    /** Quine's names for characters. */
    public enum CsvCharacter {
        Backslash('\\'),
        Comma(','),
        Semicolon(';'),
        Colon(':'),
        Tab('\t'),
        Pipe('|'),
        DoubleQuote('"');

        private final char character;

        CsvCharacter(char character) {
            this.character = character;
        }

        public char character() {
            return character;
        }
    }

    public Format {
        parameter = parameter == null && query != null ? "that" : parameter;
        if (headers == null && type != null && type.isCsv()) {
            headers = type.isGraph();
        }
    }

    public static Format of(Type type, String query) {
        return new Format(query, null, null, null, null, null, null, null, type);
    }

    /** For JSON records. */
    public static Format of(String query, String parameter) {
        return new Format(query, parameter, null, null, null, null, null, null, Type.CypherJson);
    }

    public char quote() {
        return requireNonNullElse(quoteChar, CsvCharacter.DoubleQuote).character();
    }

    public boolean hasHeaderRow() {
        return Objects.equals(headers, true);
    }

    /** The names that {@code headers} lists, if it is a list. */
    public List<String> columns() {
        return headers instanceof List<?> names
                ? names.stream().map(String::valueOf).toList()
                : List.of();
    }

    /** What a graph model makes of a record. */
    public Optional<Blueprint> blueprint() {
        return Optional.ofNullable(model).map(given -> Blueprint.of(given, mapping));
    }

    /** The fields of a record that are read by name. */
    public Set<String> fields() {
        return blueprint()
                .map(Blueprint::fields)
                .orElseGet(() -> QuineQuery.keysOf(requireNonNull(parameter), requireNonNull(query)));
    }

    @Override
    public void check(Problems problems) {
        String stray = "does not belong to the format " + type;
        if (type.isGraph()) {
            problems.unless(query == null && parameter == null, query == null ? "parameter" : "query", stray);
            problems.unless(model != null, "model", "is required");
            if (model != null) {
                requireNonNullElse(mapping, Mapping.AUTOMATIC).check(model, problems.at("mapping"));
            }
        } else {
            problems.unless(model == null && mapping == null, model == null ? "mapping" : "model", stray);
            problems.requireText(query, "query", "is required");
            String text = query;
            if (text != null && !text.isBlank()) {
                problems.checkCypher("query", () -> {
                    Cypher.check(text);
                    QuineQuery.perRecord(text, true);
                });
            }
        }
        if (type.isCsv()) {
            checkCsv(problems);
        } else {
            problems.unless(headers == null, "headers", stray);
            problems.unless(delimiter == null, "delimiter", stray);
            problems.unless(quoteChar == null, "quoteChar", stray);
            problems.unless(escapeChar == null, "escapeChar", stray);
        }
    }

    private void checkCsv(Problems problems) {
        problems.unless(
                headers instanceof Boolean
                        || (!columns().isEmpty()
                                && Set.copyOf(columns()).size() == columns().size()),
                "headers",
                "must be true, false, or a list of different names");
        problems.unless(
                !type.isGraph() || !Objects.equals(headers, false),
                "headers",
                "cannot be false: a mapping needs names");
        problems.unless(
                requireNonNullElse(delimiter, CsvCharacter.Comma).character() != quote(),
                "quoteChar",
                "must differ from the delimiter");
        problems.unless(
                escapeChar == null || escapeChar.character() == quote(),
                "escapeChar",
                escapeChar + " is not supported: a quote in a cell is doubled, and a backslash is text");
    }
}
