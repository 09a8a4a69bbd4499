/** The txData model. It needs only the JDK, since it also runs inside Neo4j. */
@NullMarked
package dev.fuze.change;

import org.jspecify.annotations.NullMarked;
