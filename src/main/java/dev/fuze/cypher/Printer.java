package dev.fuze.cypher;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints syntax as it was written, spaces and comments included, but for the nodes that a subclass replaces. */
abstract class Printer {
    /** The node's new text, or null to print its parts. */
    abstract @Nullable String replace(Syntax node);

    final String print(Syntax node) {
        String replacement = replace(node);
        return replacement == null ? printParts(node) : replacement;
    }

    final String printParts(Syntax node) {
        return node.children.isEmpty() ? node.text() : print(node.children);
    }

    /** Prints neighbouring nodes with the text between them. */
    final String print(List<Syntax> nodes) {
        var out = new StringBuilder();
        int at = nodes.getFirst().start;
        for (Syntax node : nodes) {
            String text = print(node);
            out.append(node.text(at, node.start));
            if (wouldJoin(out, text) && !wouldJoin(node.text(Math.max(0, at - 1), at), node.text())) {
                out.append(' ');
            }
            out.append(text);
            at = node.end;
        }
        return out.toString();
    }

    private static boolean wouldJoin(CharSequence left, String right) {
        return !left.isEmpty()
                && !right.isEmpty()
                && Character.isJavaIdentifierPart(left.charAt(left.length() - 1))
                && Character.isJavaIdentifierPart(right.charAt(0));
    }
}
