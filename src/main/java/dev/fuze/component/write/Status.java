package dev.fuze.component.write;

/** Where a request, or one of its statements, stands. */
public enum Status {
    DOES_NOT_EXIST,
    NOT_RUN,
    /** Stands for requests that ran together; they are its children. */
    BATCH,
    /** Named several databases, and has a child for each. */
    SPLIT,
    IN_PROGRESS,
    SUCCEEDED,
    /** A statement failed, and the others were committed without it. */
    FAILED_WITH_RETRY,
    FAILED
}
