/** The Neo4j plugin: triggers, change capture and the outbox. */
@NullMarked
package dev.fuze.plugin;

import org.jspecify.annotations.NullMarked;
