package dev.fuze.message;

/** A message that goes to quarantine, and why. */
public record Rejection(Envelope envelope, Failure.BadData cause) {}
