package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Says that at some stamp an entity gave up a key: for another, or because it was deleted.
 *
 * @param movedTo null for a delete
 * @param ends those of a relationship, whose key need only be unique between them
 */
public record Tombstone(Ref ref, long stamp, @Nullable Address movedTo, Address.@Nullable Ends ends) {

    public static Tombstone read(Decoder in) {
        return new Tombstone(Ref.read(in), in.number(), Address.readOptional(in), Address.Ends.readOptional(in));
    }

    public void write(Encoder out) {
        ref.write(out);
        Address.writeOptional(out.number(stamp), movedTo);
        Address.Ends.writeOptional(out, ends);
    }
}
