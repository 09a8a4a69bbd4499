package dev.fuze.component.ingest;

import dev.fuze.cypher.Paths;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.policy.ingest.Format;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;

/**
 * A format's way to write records to one database.
 *
 * @param <T> what is worked out from a record before any transaction begins
 */
public sealed interface RecordWriter<T> permits QueryWriter, ModelWriter {

    /** Asks the server what it makes of the format, and changes nothing. A refusal is {@link Failure.BadData}. */
    static RecordWriter<?> of(Format format, Graph graph) {
        return format.blueprint()
                .<RecordWriter<?>>map(ModelWriter::new)
                .orElseGet(() -> new QueryWriter(format, graph));
    }

    /** Makes the constraints and indexes, and says whether transactions may then run side by side. */
    boolean prepare(Graph graph);

    /** The parts of a JSON record that are read. */
    Paths reads();

    /** A record that can never be written is {@link Failure.BadData}. */
    T plan(@Nullable Object record);

    boolean mayShareCommit();

    /** Writes the records as if one by one. Gives the number of those that an absent id kept out, by cause. */
    Map<String, Long> write(Transaction transaction, List<T> records);
}
