/** The {@code fuze:} component: the graph steps, and all else that a YAML route can call or two policy kinds share. */
@NullMarked
package dev.fuze.component;

import org.jspecify.annotations.NullMarked;
