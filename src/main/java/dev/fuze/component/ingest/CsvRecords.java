package dev.fuze.component.ingest;

import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Format;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one message. With a header row, every message starts with it; a file's source sees to that. */
final class CsvRecords {

    private record Header(String line, CsvDialect dialect, List<String> names) {}

    private final Format format;
    private final CsvColumns columns;
    private final List<String> listed;
    private final List<CsvDialect> dialects;
    private volatile @Nullable Header last;

    CsvRecords(Format format) {
        this.format = format;
        this.columns = new CsvColumns(format);
        this.listed = format.columns();
        this.dialects = CsvDialect.candidates(format);
    }

    List<Object> read(String message) {
        String text = message.startsWith("\uFEFF") ? message.substring(1) : message;
        if (format.hasHeaderRow()) {
            return underHeader(text);
        }
        List<List<String>> rows = headerless(text);
        return listed.isEmpty() ? List.copyOf(rows) : named(rows, listed);
    }

    private List<Object> underHeader(String text) {
        Header header = last;
        List<List<String>> rows;
        if (header != null && text.startsWith(header.line())) {
            rows = header.dialect().rows(text.substring(header.line().length()));
        } else {
            String line = text.substring(0, text.indexOf('\n') + 1);
            CsvDialect dialect = columns.dialectOf(line.isEmpty() ? text : line);
            List<List<String>> all = dialect.rows(text);
            if (all.size() < 2) {
                throw new Failure.BadData(
                        "Fuze.BadHeader",
                        "with headers true, each message needs a header row and a row below it; for single rows, list the names in headers");
            }
            header = new Header(line, dialect, columns.names(all.getFirst()));
            last = dialect.firstRow(line).equals(all.getFirst()) ? header : null;
            rows = all.subList(1, all.size());
        }
        return named(rows, header.names());
    }

    /** Only the number of names can show that the delimiter is not a comma. */
    private List<List<String>> headerless(String text) {
        CsvDialect usual = dialects.getFirst();
        Supplier<Optional<CsvDialect>> other = () -> dialects.stream()
                .skip(1)
                .filter(dialect -> listed.size() > 1 && dialect.firstRow(text).size() == listed.size())
                .findFirst();
        List<List<String>> rows;
        try {
            rows = usual.rows(text);
        } catch (Failure.BadData e) {
            return other.get().orElseThrow(() -> e).rows(text);
        }
        if (rows.isEmpty() || rows.getFirst().size() == listed.size()) {
            return rows;
        }
        if (listed.isEmpty()
                && dialects.stream()
                        .skip(1)
                        .anyMatch(dialect -> text.indexOf(dialect.delimiter()) >= 0
                                && dialect.firstRow(text).size()
                                        > rows.getFirst().size())) {
            throw new Failure.BadData(
                    "Fuze.NotCsv", "the row may have semicolons, tabs or bars between its cells; set delimiter");
        }
        return other.get().map(dialect -> dialect.rows(text)).orElse(rows);
    }

    private List<Object> named(List<List<String>> rows, List<String> names) {
        var records = new ArrayList<Object>(rows.size());
        for (List<String> cells : rows) {
            if (!isHeader(cells, names)) {
                records.add(toMap(cells, names));
            }
        }
        return records;
    }

    private Map<String, @Nullable String> toMap(List<String> cells, List<String> names) {
        if (cells.size() == 1 && names.size() > 2) {
            throw new Failure.BadData(
                    "Fuze.BadRow", "the row has one cell, where there are " + names.size() + " columns");
        }
        if (listed.isEmpty()
                && cells.size() > names.size()
                && CsvDialect.filled(cells.subList(names.size(), cells.size())) > 0) {
            throw new Failure.BadData(
                    "Fuze.BadRow",
                    "the row has " + cells.size() + " cells, but the header has " + names.size()
                            + "; quote a cell that holds the delimiter");
        }
        Map<String, @Nullable String> row = HashMap.newHashMap(names.size());
        for (int i = 0; i < names.size(); i++) {
            row.put(names.get(i), i < cells.size() ? cells.get(i) : null);
        }
        row.remove("");
        return row;
    }

    /** A header comes again where files were joined, or where a whole file was sent line by line. */
    private boolean isHeader(List<String> cells, List<String> names) {
        String first = cells.getFirst().strip();
        if (cells.size() < names.size() || first.isEmpty() || !first.regionMatches(true, 0, names.getFirst(), 0, 1)) {
            return false;
        }
        return IntStream.range(0, names.size())
                .allMatch(i -> CsvColumns.spelling(cells.get(i)).equals(CsvColumns.spelling(names.get(i))));
    }
}
