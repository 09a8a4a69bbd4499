package dev.fuze.plugin;

import dev.fuze.change.NestedValues;
import dev.fuze.change.QuineIds;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.UserFunction;

/** What Quine's Cypher needs of values that only the server knows. */
public final class QuineFunctions {

    @UserFunction("fuze.idFrom")
    @Description("Returns the id that Quine's idFrom gives these arguments, or null if one of them is null.")
    public @Nullable String idFrom(@Name("arguments") @Nullable List<Object> arguments) {
        return arguments == null
                ? null
                : QuineIds.from(arguments.stream().map(QuineFunctions::argument).toList());
    }

    @UserFunction("fuze.idBytes")
    @Description("Returns an id in the form in which it is hashed as an argument of fuze.idFrom.")
    public @Nullable Object idBytes(@Name("id") @Nullable Object id) {
        return id instanceof String uuid ? QuineIds.bytes(uuid) : id;
    }

    @UserFunction("fuze.stored")
    @Description("Returns a value as a property can hold it: a map, or a nested or mixed list, as JSON text.")
    public @Nullable Object stored(@Name("value") @Nullable Object value) {
        return NestedValues.stored(value);
    }

    @UserFunction("fuze.storedProperties")
    @Description("Returns a map with fuze.stored applied to each of its values.")
    public @Nullable Object storedProperties(@Name("map") @Nullable Object map) {
        return NestedValues.properties(map instanceof Node node ? node.getAllProperties() : map);
    }

    private static @Nullable Object argument(@Nullable Object value) {
        return value instanceof Node node && node.getProperty(QuineIds.PROPERTY, null) instanceof String id
                ? new QuineIds.NodeId(id)
                : value;
    }
}
