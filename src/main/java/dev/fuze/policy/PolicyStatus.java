package dev.fuze.policy;

/** Whether a policy runs. */
public enum PolicyStatus {
    ACTIVE,
    INACTIVE,
    /** Fuze stopped it, because waiting would not help. */
    INACTIVE_WITH_ERROR
}
