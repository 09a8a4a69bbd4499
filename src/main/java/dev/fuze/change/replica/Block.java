package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import dev.fuze.change.UidScheme;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Some of a transaction's edits, in order.
 *
 * @param keyless names the changed entities that have no usable key, and so no edit
 */
public record Block(UidScheme scheme, List<Edit> edits, List<String> keyless) {
    private static final int VERSION = 1;

    public static Block decode(byte[] bytes) {
        Decoder in = new Decoder(bytes, VERSION, "replicated edits");
        return new Block(
                new UidScheme(in.list(Decoder::name), in.list(Decoder::name)),
                in.list(Edit::read),
                in.list(Decoder::text));
    }

    public byte[] encode() {
        return new Encoder(VERSION)
                .list(scheme.keys(), Encoder::name)
                .list(scheme.labels(), Encoder::name)
                .list(edits, (out, edit) -> edit.write(out))
                .list(keyless, Encoder::text)
                .toBytes();
    }

    /** The indexes that looking up its entities needs. */
    public Set<KeyIndex> indexes() {
        Set<KeyIndex> indexes = new LinkedHashSet<>();
        for (Edit edit : edits) {
            indexes.add(KeyIndex.of(edit.at().ref()));
            Address.Ends ends = edit.ends();
            if (ends != null) {
                indexes.add(KeyIndex.of(ends.start().ref()));
                indexes.add(KeyIndex.of(ends.end().ref()));
            }
        }
        indexes.removeIf(index -> index.group().isEmpty());
        return indexes;
    }
}
