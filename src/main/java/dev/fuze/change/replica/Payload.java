package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.List;

/**
 * What one message carries: an encoded {@link Block}, or a slice of one that is too large for a message.
 *
 * @param continues whether the block goes on in the next message
 */
@SuppressWarnings("ArrayRecordComponent")
public record Payload(List<KeyIndex> indexes, boolean continues, byte[] slice) {
    private static final int VERSION = 1;

    public static Payload decode(byte[] bytes) {
        Decoder in = new Decoder(bytes, VERSION, "a replication message");
        return new Payload(in.list(item -> new KeyIndex(item.flag(), item.text(), item.text())), in.flag(), in.bytes());
    }

    public byte[] encode() {
        return new Encoder(VERSION)
                .list(
                        indexes,
                        (out, index) -> out.flag(index.isRelationship())
                                .text(index.group())
                                .text(index.key()))
                .flag(continues)
                .bytes(slice)
                .toBytes();
    }
}
