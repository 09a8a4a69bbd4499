/** Compiles the replication half of writer policies, and runs backfills and comparisons. */
@NullMarked
package dev.fuze.replicate;

import org.jspecify.annotations.NullMarked;
