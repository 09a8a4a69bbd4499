/** The REST API: its operations, which the YAML routes name, and what guards them. */
@NullMarked
package dev.fuze.api;

import org.jspecify.annotations.NullMarked;
