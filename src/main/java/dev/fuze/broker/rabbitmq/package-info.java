/** The {@code fuze-rabbitmq} component. */
@NullMarked
package dev.fuze.broker.rabbitmq;

import org.jspecify.annotations.NullMarked;
