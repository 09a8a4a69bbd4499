/** The Writer's steps: they run each request once, or put it in quarantine with its cause. */
@NullMarked
package dev.fuze.component.write;

import org.jspecify.annotations.NullMarked;
