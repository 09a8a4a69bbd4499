package dev.fuze.cypher;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends calls of APOC's trigger procedures to the plugin's. */
final class FuzeTriggers extends Printer {
    private static final List<String> PROCEDURES = List.of("add", "remove", "removeAll", "pause", "resume", "list");

    private FuzeTriggers() {}

    static String rewrite(String text) {
        return Statement.tryParse(text)
                .map(statement -> statement.print(new FuzeTriggers()))
                .orElse(text);
    }

    @Override
    @Nullable
    String replace(Syntax node) {
        if (node.is("stringLiteral")) {
            return NestedQueries.edit(node, (query, _) -> rewrite(query));
        }
        if (!node.is("procedureName")) {
            return null;
        }
        return PROCEDURES.stream()
                .filter(name -> node.value.equalsIgnoreCase("apoc.trigger." + name))
                .map(name -> "fuze.trigger." + name)
                .findFirst()
                .orElse(null);
    }
}
