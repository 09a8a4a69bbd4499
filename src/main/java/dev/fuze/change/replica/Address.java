package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import org.jspecify.annotations.Nullable;

/** An entity's key, and the stamp since which it has had it. That tells it from others that had the key before or after. */
public record Address(Ref ref, long since) {

    /** The nodes of a relationship. */
    public record Ends(Address start, Address end) {
        static @Nullable Ends readOptional(Decoder in) {
            return in.flag() ? new Ends(read(in), read(in)) : null;
        }

        static void writeOptional(Encoder out, @Nullable Ends ends) {
            out.flag(ends != null);
            if (ends != null) {
                ends.start.write(out);
                ends.end.write(out);
            }
        }
    }

    static Address read(Decoder in) {
        return new Address(Ref.read(in), in.number());
    }

    void write(Encoder out) {
        ref.write(out);
        out.number(since);
    }

    static @Nullable Address readOptional(Decoder in) {
        return in.flag() ? read(in) : null;
    }

    static void writeOptional(Encoder out, @Nullable Address address) {
        out.flag(address != null);
        if (address != null) {
            address.write(out);
        }
    }
}
