/** The steps of a standing query: keeping its matches up, and passing its results on. */
@NullMarked
package dev.fuze.component.standing;

import org.jspecify.annotations.NullMarked;
