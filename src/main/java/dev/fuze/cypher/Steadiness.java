package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether an expression's value can change only when one of its own variables does. */
final class Steadiness {

    /** Functions of an entity that read none of its properties but its id. */
    static final Set<String> IDENTITIES = Set.of("id", "strid", "elementid", "labels", "type");

    private static final Set<String> CLOCKS = Set.of("date", "datetime", "localdatetime", "localtime", "time");
    private static final Pattern UNSTEADY =
            Pattern.compile("rand|.*(random|shuffle|uuid).*|.*timestamp|.*\\.(realtime|statement|transaction)");

    private Steadiness() {}

    /** The first part that stands in the way, and why it does. */
    static Optional<Map.Entry<Syntax, String>> fault(Syntax expression) {
        var faults = new ArrayList<Map.Entry<Syntax, String>>();
        expression.walk(part -> Optional.ofNullable(reason(part)).ifPresent(why -> faults.add(Map.entry(part, why))));
        return faults.stream().findFirst();
    }

    private static @Nullable String reason(Syntax part) {
        if (part.is("nodePattern", "existsExpression", "countExpression", "collectExpression")) {
            return "a pattern or subquery in an expression reads beyond the match; put it in the MATCH";
        } else if (part.is("parameter", "DOLLAR")) {
            return "a standing query has no parameters or dynamic labels";
        } else if (Functions.isAggregate(part)) {
            return "an aggregate depends on all matches at once; count in a CypherQuery output";
        } else if (!part.is("functionInvocation")) {
            return null;
        }
        String name = part.callee();
        if (UNSTEADY.matcher(name).matches() || readsClock(name, part.expressions())) {
            return part.first().text() + "() gives a new value without any change to the graph";
        }
        return IDENTITIES.contains(name) || name.equals("idfrom") || Functions.readsOnlyArguments(name)
                ? null
                : part.first().text() + "() may read more than its arguments";
    }

    private static boolean readsClock(String name, List<Syntax> arguments) {
        if (name.endsWith(".truncate")) {
            return arguments.size() < 2;
        }
        return CLOCKS.contains(name)
                && arguments.stream()
                        .allMatch(argument -> argument.is("map")
                                && argument.all("propertyKeyName").stream()
                                        .allMatch(key -> key.value.equalsIgnoreCase("timezone")));
    }
}
