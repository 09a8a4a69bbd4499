/** The commands of {@code ./fuze}. */
@NullMarked
package dev.fuze.cli;

import org.jspecify.annotations.NullMarked;
