/** Compiles writer policies, and the Writer's own routes for requests that name none. */
@NullMarked
package dev.fuze.write;

import org.jspecify.annotations.NullMarked;
