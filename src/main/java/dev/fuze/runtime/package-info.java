/** Wiring, and the lifecycle of policies. */
@NullMarked
package dev.fuze.runtime;

import org.jspecify.annotations.NullMarked;
