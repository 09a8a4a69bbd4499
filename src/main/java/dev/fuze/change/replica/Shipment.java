package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One replication message. The chunks of a transaction have consecutive sequences.
 *
 * @param origin the source database
 * @param trigger the trigger; its messages from one origin form a chain
 * @param predecessor the sequence before this one in the chain; 0 for the first, or {@link #UNCHAINED}
 * @param chunk from 0
 * @param payload an encoded {@link Payload}
 */
@SuppressWarnings("ArrayRecordComponent")
public record Shipment(
        String origin, String trigger, long sequence, long predecessor, int chunk, int chunks, byte[] payload) {
    /** The fork's messages have gaps and repeats, so their sequence is only an id. */
    public static final long UNCHAINED = -1;
    /** The key under which txData carries a shipment. */
    public static final String KEY = "fuze";

    private static final int VERSION = 1;

    public static List<Shipment> decode(byte[] bytes) {
        return new Decoder(bytes, VERSION, "replication messages").list(Shipment::read);
    }

    public static byte[] encode(List<Shipment> shipments) {
        return new Encoder(VERSION)
                .list(shipments, (out, shipment) -> shipment.write(out))
                .toBytes();
    }

    public static Shipment read(Decoder in) {
        return new Shipment(in.name(), in.name(), in.number(), in.number(), in.integer(), in.integer(), in.bytes());
    }

    public void write(Encoder out) {
        out.name(origin)
                .name(trigger)
                .number(sequence)
                .number(predecessor)
                .number(chunk)
                .number(chunks)
                .bytes(payload);
    }

    public String chain() {
        return origin + " " + trigger;
    }

    public Shipment at(long place, long after) {
        return new Shipment(origin, trigger, place, after, chunk, chunks, payload);
    }

    public Shipment withoutPayload() {
        return new Shipment(origin, trigger, sequence, predecessor, chunk, chunks, new byte[0]);
    }

    public long transactionId() {
        return sequence - chunk;
    }

    /** The sequence of the transaction's last chunk. */
    public long lastSequence() {
        return transactionId() + chunks - 1;
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("origin", origin);
        json.put("trigger", trigger);
        json.put("sequence", sequence);
        json.put("predecessor", predecessor);
        json.put("chunk", chunk);
        json.put("chunks", chunks);
        json.put("payload", Base64.getEncoder().encodeToString(payload));
        return json;
    }
}
