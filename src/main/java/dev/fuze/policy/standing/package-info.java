/** The parts of a standing query: its pattern and its outputs. */
@NullMarked
package dev.fuze.policy.standing;

import org.jspecify.annotations.NullMarked;
