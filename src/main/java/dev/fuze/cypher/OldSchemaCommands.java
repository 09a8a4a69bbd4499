package dev.fuze.cypher;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Cypher 3's commands that create indexes and constraints. Repeating one was no error, hence IF NOT EXISTS. */
final class OldSchemaCommands {
    private OldSchemaCommands() {}

    static @Nullable String rewrite(Syntax command) {
        if (command.has("oldCreateIndex")) {
            Syntax index = command.last();
            String properties = index.get("nonEmptyNameList").all("symbolicNameString").stream()
                    .map(name -> "n." + name.text())
                    .collect(Collectors.joining(", "));
            return "INDEX IF NOT EXISTS FOR (n" + index.first().text() + ") ON (" + properties + ")";
        }
        if (!command.is("createConstraint") || !command.has("ON")) {
            return null;
        }
        Syntax on = command.get("ON");
        Syntax type = command.get("constraintType");
        Syntax properties = type.get("propertyList");
        return command.text(command.start, on.start)
                + (command.children.indexOf(on) == 1 ? "IF NOT EXISTS FOR" : "FOR")
                + command.text(on.end, type.start)
                + "REQUIRE " + properties.text()
                + (type.has("EXISTS") ? " IS NOT NULL" : "")
                + command.text(properties.end, command.end);
    }
}
