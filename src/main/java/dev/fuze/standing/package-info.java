/** Compiles standing queries to routes. */
@NullMarked
package dev.fuze.standing;

import org.jspecify.annotations.NullMarked;
