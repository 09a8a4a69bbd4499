/** Compiles worker policies. */
@NullMarked
package dev.fuze.work;

import org.jspecify.annotations.NullMarked;
