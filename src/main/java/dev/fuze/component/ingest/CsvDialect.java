package dev.fuze.component.ingest;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Format;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to write CSV.
 *
 * @param padded whether spaces around a cell are layout
 */
record CsvDialect(char delimiter, char quote, boolean padded) {

    /** The format's own, or those that spreadsheets use, the comma first. */
    static List<CsvDialect> candidates(Format format) {
        String delimiters = format.delimiter() == null
                ? ",;\t|"
                : String.valueOf(format.delimiter().character());
        return delimiters
                .chars()
                .filter(delimiter -> delimiter != format.quote())
                .mapToObj(delimiter -> new CsvDialect((char) delimiter, format.quote(), false))
                .toList();
    }

    CsvDialect withPadding() {
        return new CsvDialect(delimiter, quote, true);
    }

    /** Leaves out the rows that have nothing in them. */
    List<List<String>> rows(String text) {
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .trimWhitespacesAroundQuotes(padded)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(text)) {
            var rows = new ArrayList<List<String>>(2);
            for (CsvRecord row : reader) {
                if (filled(row.getFields()) > 0) {
                    rows.add(
                            padded ? row.getFields().stream().map(String::strip).toList() : row.getFields());
                }
            }
            return rows;
        } catch (CsvParseException | IOException e) {
            throw new Failure.BadData(
                    "Fuze.NotCsv", "not CSV: " + Failure.describe(e) + "; a quote in a quoted cell is doubled");
        }
    }

    /** The cells of the first row, or none if the text is not in this dialect. */
    List<String> firstRow(String text) {
        try {
            return rows(text).stream().findFirst().orElse(List.of());
        } catch (Failure.BadData _) {
            return List.of();
        }
    }

    static int filled(List<String> cells) {
        int filled = 0;
        for (String cell : cells) {
            filled += cell.isBlank() ? 0 : 1;
        }
        return filled;
    }
}
