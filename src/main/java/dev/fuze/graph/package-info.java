/** Neo4j drivers, and the values and failures that come from them. */
@NullMarked
package dev.fuze.graph;

import org.jspecify.annotations.NullMarked;
