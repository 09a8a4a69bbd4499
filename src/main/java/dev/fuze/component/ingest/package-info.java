/** The sources and steps of ingest streams. */
@NullMarked
package dev.fuze.component.ingest;

import org.jspecify.annotations.NullMarked;
