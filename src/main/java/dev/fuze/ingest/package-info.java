/** Compiles ingest streams to routes. */
@NullMarked
package dev.fuze.ingest;

import org.jspecify.annotations.NullMarked;
