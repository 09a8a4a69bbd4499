package dev.fuze.component.ingest;

import dev.fuze.cypher.Paths;
import dev.fuze.graph.JsonParameter;
import dev.fuze.policy.ingest.Format;
import dev.fuze.policy.ingest.RecordDecoder;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a message into the records that a query or a mapping sees. */
final class RecordReader {

    private final Format.Type type;
    private final List<RecordDecoder> decoders;
    private final @Nullable CsvRecords csv;

    RecordReader(Format format, List<RecordDecoder> decoders) {
        this.type = format.type();
        this.decoders = decoders;
        this.csv = type.isCsv() ? new CsvRecords(format) : null;
    }

    /** One record, but for CSV, where there is one for each row. */
    List<? extends @Nullable Object> read(byte[] message, Paths wanted) {
        byte[] bytes = Decoding.message(message, decoders);
        if (csv != null) {
            return csv.read(Decoding.text(bytes));
        }
        return Collections.singletonList(
                switch (type) {
                    case CypherLine -> withoutLineEnd(Decoding.text(bytes));
                    case CypherRaw -> bytes;
                    default -> JsonParameter.read(bytes, wanted);
                });
    }

    private static String withoutLineEnd(String text) {
        return text.substring(0, text.length() - (text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0));
    }
}
