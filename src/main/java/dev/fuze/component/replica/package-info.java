/** The step that applies replicated changes, and the reading of their messages. */
@NullMarked
package dev.fuze.component.replica;

import org.jspecify.annotations.NullMarked;
