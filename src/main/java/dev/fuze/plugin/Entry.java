package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.ChangeCodec;
import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import dev.fuze.change.replica.Shipment;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that one transaction sends, with its change for as long as a part needs that.
 *
 * @param run tells this start of the server from any other, whatever became of its clock or its data
 * @param shipment set for one chunk of a replication trigger, whose share of the transaction {@code change} then is
 */
record Entry(
        long run,
        List<Part> parts,
        @Nullable Change change,
        @Nullable Shipment shipment) {
    private static final int VERSION = 1;
    private static final long THIS_RUN = new SecureRandom().nextLong(1L << 41);

    Entry {
        if (parts.stream().noneMatch(Part::needsChange)) {
            change = null;
            shipment = null;
        }
    }

    static Entry of(List<Part> parts, @Nullable Change change) {
        return new Entry(THIS_RUN, parts, change, null);
    }

    static Entry of(Trigger trigger, Change view, Shipment shipment) {
        return new Entry(THIS_RUN, List.of(Part.owed(trigger)), view, shipment);
    }

    static Entry decode(byte[] bytes) {
        Decoder in = new Decoder(bytes, VERSION, "an outbox entry");
        return new Entry(
                in.number(),
                in.list(Part::read),
                in.flag() ? ChangeCodec.decode(in.bytes()) : null,
                in.flag() ? Shipment.read(in) : null);
    }

    byte[] encode() {
        Encoder out = new Encoder(VERSION)
                .number(run)
                .list(parts, (encoder, part) -> part.write(encoder))
                .flag(change != null);
        if (change != null) {
            out.bytes(ChangeCodec.encode(change));
        }
        out.flag(shipment != null);
        if (shipment != null) {
            shipment.write(out);
        }
        return out.toBytes();
    }

    Entry with(int index, Part part) {
        List<Part> changed = new ArrayList<>(parts);
        changed.set(index, part);
        return new Entry(run, changed, change, shipment);
    }

    int indexOfOwed(Trigger trigger) {
        return parts.indexOf(Part.owed(trigger));
    }

    Firing firing(Ledger.Slot slot) {
        Shipment placed = shipment == null ? null : shipment.at(slot.sequence(), slot.predecessor());
        long transactionId = placed == null ? slot.sequence() : placed.transactionId();
        return new Firing(Objects.requireNonNull(change), transactionId, slot.predecessor(), Set.of(), placed);
    }

    String messageId(long sequence, int part, int message) {
        return Long.toString(run, 36) + "-" + Long.toString(sequence, 36) + "-" + part + "-" + message;
    }
}
