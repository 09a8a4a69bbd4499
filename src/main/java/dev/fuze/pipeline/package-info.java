/** What every Fuze endpoint shares: one way to consume, send and settle batches, and to report on them. */
@NullMarked
package dev.fuze.pipeline;

import org.jspecify.annotations.NullMarked;
