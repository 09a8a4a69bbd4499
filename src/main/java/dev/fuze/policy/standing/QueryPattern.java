package dev.fuze.policy.standing;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.cypher.StandingPattern;
import dev.fuze.policy.Checked;
import dev.fuze.policy.Problems;

/** What a standing query looks for. */
public record QueryPattern(Language type, String query, Mode mode) implements Checked {

    /** Quine has only this one. */
    public enum Language {
        Cypher
    }

    /** Whether there is one result for each root node, or one for each way to match. */
    public enum Mode {
        DistinctId,
        MultipleValues
    }

    public QueryPattern {
        type = requireNonNullElse(type, Language.Cypher);
        mode = requireNonNullElse(mode, Mode.DistinctId);
    }

    public StandingPattern parse() {
        return StandingPattern.parse(query, mode == Mode.DistinctId);
    }

    @Override
    public void check(Problems problems) {
        problems.checkCypher("query", this::parse);
    }
}
