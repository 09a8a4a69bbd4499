/** The store of a single node, in one SQLite file. */
@NullMarked
package dev.fuze.store.sqlite;

import org.jspecify.annotations.NullMarked;
