package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.List;

/** One declaration of a variable, with the places that use it. */
final class Variable {
    enum Origin {
        /** The value of its source. */
        ALIAS,
        /** Made of what its source holds, as a list's element is. */
        PART,
        NODE,
        RELATIONSHIP,
        RELATIONSHIPS,
        PATH,
        /** Not declared: the caller supplies it. */
        IMPLIED,
        UNKNOWN
    }

    final Origin origin;

    /** The expression that an alias or a part comes from; otherwise where the variable is declared. */
    final Syntax source;

    final List<Syntax> uses = new ArrayList<>();

    /** Whether a {@code RETURN *} hands it on. */
    boolean returnedByStar;

    Variable(Origin origin, Syntax source) {
        this.origin = origin;
        this.source = source;
    }
}
