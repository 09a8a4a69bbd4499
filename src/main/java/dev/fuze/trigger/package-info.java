/** Compiles trigger policies, and the relay of every outbox that Fuze uses. */
@NullMarked
package dev.fuze.trigger;

import org.jspecify.annotations.NullMarked;
