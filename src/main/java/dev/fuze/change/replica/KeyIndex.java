package dev.fuze.change.replica;

/** An index on one key of a label or a relationship type. */
public record KeyIndex(boolean isRelationship, String group, String key) {
    static KeyIndex of(Ref ref) {
        return new KeyIndex(ref.isRelationship(), ref.group(), ref.key());
    }
}
