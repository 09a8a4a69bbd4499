package dev.fuze.cypher;

import dev.fuze.change.QuineIds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A statement in Quine's Cypher, or in Neo4j's, as Neo4j runs it. docs/quine-cypher.md has the rules. */
public final class QuineQuery {

    /** A parameter that tells apart the records of one transaction. */
    public static final String RECORD_NUMBER = "_fuzeRecord";

    static final String NEW = QuineIds.LABEL + "New";
    static final String NULL_ID = "_FuzeNullId";

    /** Removes the notes of null ids, and gives an index into {@link #nullableIds} and a number of records. */
    public static final String COUNT_NULL_IDS = """
            MATCH (note:%s) WITH note, note.record AS record, note.id AS id DELETE note
            WITH record, min(id) AS id RETURN id, count(*)""".formatted(NULL_ID);

    /** Removes the pinned nodes to which nothing was written. */
    public static final String REMOVE_EMPTY_NODES =
            "MATCH (n:%1$s) REMOVE n:%1$s WITH n WHERE %2$s DELETE n".formatted(NEW, isEmpty("n"));

    private final String text;
    private final Map<Computed, String> computed;
    private final List<String> nullableIds;
    private final boolean mayLeaveEmptyNodes;
    private final boolean needsIdIndex;

    private QuineQuery(Statement statement, boolean hasPlugin, boolean notesNullIds) {
        var dialect = new QuineDialect(statement, hasPlugin, notesNullIds);
        text = statement.print(dialect);
        computed = dialect.computed;
        nullableIds = List.copyOf(dialect.nullableIds);
        mayLeaveEmptyNodes = dialect.mayLeaveEmptyNodes;
        needsIdIndex = dialect.needsIdIndex;
    }

    /** Throws {@link InvalidCypherException} if the text is no statement, or needs a plugin that is not there. */
    public static QuineQuery adHoc(String text, boolean hasPlugin) {
        return new QuineQuery(Statement.parse(text), hasPlugin, false);
    }

    /** As {@link #adHoc}, for a query that runs once for each record and accounts for null ids. */
    public static QuineQuery perRecord(String text, boolean hasPlugin) {
        return new QuineQuery(Statement.parse(text), hasPlugin, true);
    }

    /** The keys of a parameter that a statement names. */
    public static Set<String> keysOf(String parameter, String text) {
        Statement statement = Statement.parse(text);
        var computations = new Computations(new Variables(statement, Set.of()));
        return statement.root().find("expression2").stream()
                .filter(path -> computations.of(path.first()).equals(Optional.of(new Computed.Parameter(parameter))))
                .flatMap(path -> computations.key(path.children.get(1)).stream())
                .filter(String.class::isInstance)
                .map(Object::toString)
                .collect(Collectors.toSet());
    }

    /** A label, type or key as it stands in a statement. Neo4j reads a Unicode escape even between backticks. */
    public static String quote(String name) {
        return Quoting.name(name).replace("\\u", "\\u005Cu");
    }

    static String isEmpty(String node) {
        return "size(keys(%1$s)) = 1 AND all(_fuzeEach IN labels(%1$s) WHERE _fuzeEach STARTS WITH '%2$s') AND NOT (%1$s)--()"
                .formatted(node, QuineIds.LABEL);
    }

    public String text() {
        return text;
    }

    /** The parameters that {@link #text} has beside the given ones. The map may be changed. */
    public Map<String, @Nullable Object> compute(Map<String, ? extends @Nullable Object> given) {
        var parameters = new HashMap<String, @Nullable Object>();
        computed.forEach((value, name) -> parameters.put(name, value.evaluate(given)));
        return parameters;
    }

    /** The ids as the user wrote them. Unless there are none, {@link #COUNT_NULL_IDS} must run before the commit. */
    public List<String> nullableIds() {
        return nullableIds;
    }

    /** If so, {@link #REMOVE_EMPTY_NODES} must run before the commit. */
    public boolean mayLeaveEmptyNodes() {
        return mayLeaveEmptyNodes;
    }

    public boolean needsIdIndex() {
        return needsIdIndex;
    }
}
