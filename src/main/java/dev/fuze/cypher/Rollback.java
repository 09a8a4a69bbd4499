package dev.fuze.cypher;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells whether rolling back undoes all that a statement does. What is not known to be undone counts as lasting. */
public final class Rollback {

    /** Procedures that act only through the caller's transaction. */
    private static final Pattern UNDONE = Pattern.compile("""
            apoc\\.broker\\.send | apoc\\.util\\.validate
            | apoc\\.(algo|coll|convert|create|map|merge|meta|neighbors|nodes|path|text)\\.(?!delete$).+
            | db\\.(labels|relationshiptypes|propertykeys) | db\\.index\\.(fulltext|vector)\\.query.+""", Pattern.COMMENTS);

    /** The places of the arguments that are run as queries, in the caller's transaction. */
    private static final Map<String, List<Integer>> NESTING = Map.of(
            "apoc.when", List.of(1, 2),
            "apoc.do.when", List.of(1, 2),
            "apoc.cypher.run", List.of(0),
            "apoc.cypher.doit", List.of(0),
            "apoc.cypher.runwrite", List.of(0),
            "apoc.cypher.runfirstcolumnsingle", List.of(0),
            "apoc.cypher.runfirstcolumnmany", List.of(0));

    private Rollback() {}

    /** The first thing in the statement whose effect could last, in words. */
    public static Optional<String> obstacle(String text) {
        return Statement.tryParse(text).map(Rollback::obstacle).orElse(Optional.of("a query that Fuze cannot read"));
    }

    private static Optional<String> obstacle(Statement statement) {
        if (statement.isCommand() || statement.contains("subqueryInTransactionsParameters")) {
            return Optional.of(statement.isCommand() ? "a command" : "IN TRANSACTIONS");
        }
        return statement.root().find("callClause", "functionInvocation").stream()
                .flatMap(call -> obstacle(call).stream())
                .findFirst();
    }

    private static Optional<String> obstacle(Syntax call) {
        List<Integer> nested = NESTING.get(call.callee());
        if (nested == null) {
            boolean undone =
                    !call.is("callClause") || UNDONE.matcher(call.callee()).matches();
            return undone ? Optional.empty() : Optional.of(call.callee());
        }
        List<Syntax> arguments = call.expressions();
        if (arguments.isEmpty()) {
            return Optional.of(call.callee());
        }
        return nested.stream()
                .filter(place -> place < arguments.size())
                .flatMap(place -> obstacleInside(arguments.get(place)).stream())
                .findFirst();
    }

    private static Optional<String> obstacleInside(Syntax argument) {
        if (!argument.is("stringLiteral")) {
            return Optional.of("a query that is put together as it runs");
        }
        String query = Quoting.readString(argument);
        return query.isBlank() ? Optional.empty() : obstacle(query);
    }
}
