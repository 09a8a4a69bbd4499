package dev.fuze.component.ingest;

import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Blueprint;
import dev.fuze.policy.ingest.Format;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Knows the names that a format reads, and finds them in a header however that is spelt. */
final class CsvColumns {

    private static final Pattern NOT_SPELLING = Pattern.compile("[\\s\\p{Z}_\\-\"\\uFEFF]");

    private final Format format;
    private final Set<String> exact;
    private final Map<String, String> bySpelling = new HashMap<>();

    CsvColumns(Format format) {
        this.format = format;
        this.exact = format.columns().isEmpty() ? format.fields() : Set.copyOf(format.columns());
        new TreeSet<>(exact).forEach(name -> bySpelling.put(spelling(name), name));
    }

    /** How many of a row's cells are names that the format reads. */
    long known(List<String> cells) {
        return cells.stream()
                .map(CsvColumns::spelling)
                .distinct()
                .filter(bySpelling::containsKey)
                .count();
    }

    /** The dialect in which a header row makes most sense. */
    CsvDialect dialectOf(String header) {
        CsvDialect best = Collections.max(
                CsvDialect.candidates(format),
                Comparator.<CsvDialect>comparingLong(
                                dialect -> known(dialect.withPadding().firstRow(header)))
                        .thenComparingInt(dialect ->
                                dialect.withPadding().firstRow(header).size()));
        List<String> cells = best.firstRow(header);
        return cells.isEmpty() || (cells.size() > 1 && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" ")))
                ? best.withPadding()
                : best;
    }

    /** A header's cells as the format spells them. A column with no name has an empty one. */
    List<String> names(List<String> header) {
        List<String> given = header.stream().map(String::strip).toList();
        List<String> names = given.stream()
                .map(cell -> {
                    String known = bySpelling.getOrDefault(spelling(cell), cell);
                    return exact.contains(cell) || given.contains(known) ? cell : known;
                })
                .toList();
        var seen = new HashSet<String>();
        for (String name : names) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw new Failure.BadData("Fuze.BadHeader", "the header has the column " + name + " twice");
            }
        }
        var missing = new TreeSet<>(format.blueprint().map(Blueprint::required).orElse(Set.of()));
        if (missing.isEmpty() && Collections.disjoint(seen, exact)) {
            missing.addAll(exact);
        }
        missing.removeAll(seen);
        if (!missing.isEmpty()) {
            throw new Failure.BadData(
                    "Fuze.BadHeader", "the header has the columns " + given + ", and lacks " + missing);
        }
        return names;
    }

    static String spelling(String name) {
        return NOT_SPELLING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
