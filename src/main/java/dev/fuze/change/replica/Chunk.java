package dev.fuze.change.replica;

import dev.fuze.change.Change;

/** One message's share of a transaction: as txData shows it, and as a target applies it. */
public record Chunk(Change view, Payload payload) {}
