/** Messages, the batches that carry them, and the three kinds of failure. */
@NullMarked
package dev.fuze.message;

import org.jspecify.annotations.NullMarked;
