/** Checks, rewrites, analyses and fuses Cypher text, on Neo4j's own lexer and parser. */
@NullMarked
package dev.fuze.cypher;

import org.jspecify.annotations.NullMarked;
