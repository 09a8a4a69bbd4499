package dev.fuze.cypher;

import java.util.List;
import java.util.Set;

/** The errors beyond syntax that every version of Neo4j would report. */
final class Checks {
    private Checks() {}

    static void run(String text, Set<String> implied) {
        Statement statement = Statement.parse(text);
        // Cypher 25 keeps gaining ways to declare and to end, so there the server is the judge.
        if (statement.grammar() != Grammar.CYPHER_5 || statement.isCommand()) {
            return;
        }
        List<Syntax> undefined = new Variables(statement, implied).undefined;
        if (!undefined.isEmpty()) {
            Syntax name = undefined.getFirst();
            throw new InvalidCypherException("Variable `" + name.value + "` is not defined", text, name.start);
        }
        for (Syntax branch : Variables.branches(statement.root())) {
            Syntax last = branch.last();
            boolean yields = last.is("callClause") && last.has("YIELD") && branch.children.size() > 1;
            if (yields || last.is("matchClause", "withClause", "unwindClause", "loadCSVClause")) {
                throw new InvalidCypherException(
                        "A query must end with RETURN or an update, not with the clause", text, last.start);
            }
        }
    }
}
