package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Format;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a text into records: lines, or CSV rows. A row comes with the header, so that it can be replayed by itself. */
final class DocumentRecords implements Numbered {

    private static final int ROWS_SEARCHED_FOR_A_HEADER = 30;
    private static final Pattern TOTALS = Pattern.compile("(?i)\"?(grand )?(totals?|sum):?\"?[,;\t|]");

    private final InputStream in;
    private final Lines lines;
    private final Format format;
    private final Deque<Item> readAhead = new ArrayDeque<>();
    private List<CsvDialect> dialects;
    private byte[] header = new byte[0];
    private boolean begun;

    DocumentRecords(InputStream utf8, Format format, int maximumLineSize) {
        this.in = utf8;
        this.format = format;
        this.lines = new Lines(
                utf8, maximumLineSize, format.type().isCsv() || format.type().isJson());
        this.dialects = CsvDialect.candidates(format);
    }

    @Override
    public @Nullable Item next() throws IOException {
        if (!begun) {
            begun = true;
            begin();
        }
        Item item = readAhead.isEmpty() ? read() : readAhead.remove();
        if (item == null || header.length == 0) {
            return item;
        }
        boolean isTotals = looksLikeTotals(item);
        return new Item(
                ByteBuffer.allocate(header.length + 1 + item.bytes().length)
                        .put(header)
                        .put((byte) '\n')
                        .put(item.bytes())
                        .array(),
                item.line(),
                isTotals);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** The row that a spreadsheet has below its data. */
    private boolean looksLikeTotals(Item row) throws IOException {
        if (!TOTALS.matcher(new String(row.bytes(), 0, Math.min(row.bytes().length, 20), UTF_8))
                .lookingAt()) {
            return false;
        }
        Optional.ofNullable(read()).ifPresent(readAhead::add);
        return readAhead.isEmpty();
    }

    private void begin() throws IOException {
        int wanted = format.type().isCsv() ? ROWS_SEARCHED_FOR_A_HEADER : 1;
        for (Item item = read(); item != null; item = readAhead.size() < wanted ? read() : null) {
            readAhead.add(item);
        }
        List<String> rows =
                readAhead.stream().map(item -> new String(item.bytes(), UTF_8)).toList();
        if (rows.isEmpty()) {
            return;
        }
        if (format.type().isJson() && List.of("[", "{").contains(rows.getFirst().strip())) {
            throw new Failure.BadData(
                    "Fuze.NotJson", "the JSON is spread over lines, but each line must hold one whole value");
        }
        if (format.hasHeaderRow() || !format.columns().isEmpty()) {
            takeHeader(rows);
        }
    }

    /** Drops any title above the header. */
    private void takeHeader(List<String> texts) {
        var columns = new CsvColumns(format);
        List<List<String>> rows = texts.stream()
                .map(text -> columns.dialectOf(text).firstRow(text))
                .toList();
        long best = rows.stream().mapToLong(columns::known).max().orElseThrow();
        if (!format.hasHeaderRow() && best < format.columns().size()) {
            return;
        }
        int usualWidth = rows.stream().map(CsvDialect::filled).sorted().toList().get(rows.size() / 2);
        int at = IntStream.range(0, rows.size())
                .filter(i ->
                        best > 0 ? columns.known(rows.get(i)) == best : 2 * CsvDialect.filled(rows.get(i)) > usualWidth)
                .findFirst()
                .orElse(0);
        if (format.hasHeaderRow()) {
            columns.names(rows.get(at));
            header = List.copyOf(readAhead).get(at).bytes();
            Decoding.text(header);
        } else if (!columns.names(rows.get(at)).subList(0, (int) best).equals(format.columns())) {
            throw new Failure.BadData(
                    "Fuze.BadHeader",
                    "the file's header " + rows.get(at) + " differs from headers; set headers to true");
        }
        dialects = List.of(columns.dialectOf(texts.get(at)));
        IntStream.rangeClosed(0, at).forEach(_ -> readAhead.remove());
    }

    private @Nullable Item read() throws IOException {
        for (byte[] line = lines.next(); line != null; line = lines.next()) {
            if (!isBlank(line)) {
                long first = lines.number();
                return new Item(format.type().isCsv() ? withQuotedLineBreaks(line, first) : line, first);
            }
        }
        return null;
    }

    private boolean isBlank(byte[] line) {
        String nothing = format.type().isCsv()
                ? " \t,;" + format.quote() + dialects.getLast().delimiter()
                : format.type().isJson() ? " \t" : "";
        for (byte next : line) {
            if (nothing.indexOf(next) < 0) {
                return false;
            }
        }
        return true;
    }

    private byte[] withQuotedLineBreaks(byte[] line, long first) throws IOException {
        if (!endsInQuotes(line, false)) {
            return line;
        }
        var row = new ByteArrayOutputStream();
        row.writeBytes(line);
        for (byte[] more = lines.next(); more != null; more = lines.next()) {
            row.write('\n');
            row.writeBytes(more);
            lines.requireWithinLimit(row.size(), first);
            if (!endsInQuotes(more, true)) {
                return row.toByteArray();
            }
        }
        throw new Failure.BadData("Fuze.NotCsv", "the quote that opens at line " + first + " is never closed");
    }

    /** A quote opens only at the start of a cell, and a doubled one closes and opens again. */
    private boolean endsInQuotes(byte[] line, boolean startsInQuotes) {
        char quote = format.quote();
        boolean inside = startsInQuotes;
        int lastClosed = -2;
        for (int i = 0; i < line.length; i++) {
            if (line[i] == quote) {
                boolean wasInside = inside;
                inside = !wasInside && (lastClosed == i - 1 || startsCell(line, i));
                lastClosed = wasInside ? i : lastClosed;
            }
        }
        return inside;
    }

    private boolean startsCell(byte[] line, int quoteAt) {
        int before = quoteAt - 1;
        while (before >= 0 && line[before] == ' ') {
            before--;
        }
        byte previous = before < 0 ? 0 : line[before];
        return before < 0 || dialects.stream().anyMatch(dialect -> dialect.delimiter() == previous);
    }
}
