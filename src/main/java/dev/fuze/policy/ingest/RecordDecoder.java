package dev.fuze.policy.ingest;

/** What is undone before a message, or a whole file, is read. The names are Quine's. */
public enum RecordDecoder {
    Zlib,
    Gzip,
    Base64
}
