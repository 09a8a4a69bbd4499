/** What Fuze keeps: policies, messages that wait for a destination, and quarantine. */
@NullMarked
package dev.fuze.store;

import org.jspecify.annotations.NullMarked;
