package dev.fuze.policy;

/** A record with rules beyond its fields' types. It is checked once all its required fields are known to be there. */
public interface Checked {

    void check(Problems problems);
}
