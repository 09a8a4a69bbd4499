/** The rules of replication: what a source records of a change, and how a target merges that into its graph. */
@NullMarked
package dev.fuze.change.replica;

import org.jspecify.annotations.NullMarked;
