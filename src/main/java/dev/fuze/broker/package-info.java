/** The URIs of broker endpoints, and what the three broker components share. */
@NullMarked
package dev.fuze.broker;

import org.jspecify.annotations.NullMarked;
