/** What an ingest stream is made of: its source, its format and its outputs. */
@NullMarked
package dev.fuze.policy.ingest;

import org.jspecify.annotations.NullMarked;
