package dev.fuze.policy;

import dev.fuze.cypher.Cypher;
import org.jspecify.annotations.Nullable;

/**
 * A filter and its destinations.
 *
 * @param cypher runs once for each message, and each row becomes a message; with none, the bytes are forwarded
 * @param resultKey sends this column alone, in place of an object of all columns
 */
public record ForwardingRule(
        @Nullable String cypher, @Nullable String resultKey, Multicast multicast) implements Checked {

    /** The parameter, or variable, in which a rule finds the message. */
    public static final String MESSAGE = "txData";

    public ForwardingRule {
        cypher = cypher == null || cypher.isBlank() ? null : cypher;
        resultKey = resultKey == null || resultKey.isBlank() ? null : resultKey;
    }

    @Override
    public void check(Problems problems) {
        String text = cypher;
        if (text != null) {
            problems.checkCypher("cypher", () -> Cypher.checkRule(text, MESSAGE));
        }
        problems.unless(text != null || resultKey == null, "resultKey", "names a column, so the rule needs cypher");
    }
}
