/** The {@code fuze-kafka} component. */
@NullMarked
package dev.fuze.broker.kafka;

import org.jspecify.annotations.NullMarked;
