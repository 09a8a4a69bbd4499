package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;

/** What can be edited on its own: a property, or a label, whose value is {@code true} where a node has it. */
public record Field(boolean isLabel, String name) {
    public static Field label(String name) {
        return new Field(true, name);
    }

    public static Field property(String name) {
        return new Field(false, name);
    }

    static Field read(Decoder in) {
        return new Field(in.flag(), in.name());
    }

    void write(Encoder out) {
        out.flag(isLabel).name(name);
    }

    @Override
    public String toString() {
        return isLabel ? ":" + name : name;
    }
}
