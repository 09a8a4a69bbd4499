package dev.fuze.plugin;

import dev.fuze.change.replica.KeyIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.schema.IndexCreator;
import org.neo4j.graphdb.schema.IndexDefinition;
import org.neo4j.graphdb.schema.IndexType;
import org.neo4j.graphdb.schema.Schema;

/** Makes the indexes that replication finds entities by, unless the user has an index or a constraint there. */
final class KeyIndexes {
    private static final long LONGEST_BUILD_MINUTES = 10;

    private KeyIndexes() {}

    static void ensure(GraphDatabaseService database, Set<KeyIndex> indexes) {
        for (KeyIndex index : indexes) {
            try (Transaction transaction = database.beginTx()) {
                if (find(transaction.schema(), index).isEmpty()) {
                    create(transaction.schema(), index);
                    transaction.commit();
                }
            }
            try (Transaction transaction = database.beginTx()) {
                Schema schema = transaction.schema();
                find(schema, index)
                        .ifPresent(found -> schema.awaitIndexOnline(found, LONGEST_BUILD_MINUTES, TimeUnit.MINUTES));
            }
        }
    }

    private static Optional<IndexDefinition> find(Schema schema, KeyIndex index) {
        Iterable<IndexDefinition> all = index.isRelationship()
                ? schema.getIndexes(RelationshipType.withName(index.group()))
                : schema.getIndexes(Label.label(index.group()));
        for (IndexDefinition existing : all) {
            List<String> keys = new ArrayList<>();
            existing.getPropertyKeys().forEach(keys::add);
            if (existing.getIndexType() == IndexType.RANGE && keys.equals(List.of(index.key()))) {
                return Optional.of(existing);
            }
        }
        return Optional.empty();
    }

    private static void create(Schema schema, KeyIndex index) {
        IndexCreator creator = index.isRelationship()
                ? schema.indexFor(RelationshipType.withName(index.group()))
                : schema.indexFor(Label.label(index.group()));
        String name = "_fuzeKey_%s_%s_%08x"
                .formatted(index.group(), index.key(), index.toString().hashCode());
        creator.on(index.key()).withName(name.replaceAll("\\W", "_")).create();
    }
}
