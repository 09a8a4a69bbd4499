/** Compiles distribution policies. */
@NullMarked
package dev.fuze.distribute;

import org.jspecify.annotations.NullMarked;
