package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/** A trigger's definition, with what follows from its statement. */
final class Trigger {

    enum Phase {
        BEFORE,
        AFTER,
        ROLLBACK;

        static Phase of(Map<String, Object> selector) {
            Object phase = selector.get("phase");
            if (selector.keySet().stream().anyMatch(key -> !key.equals("phase"))) {
                throw new IllegalArgumentException("A trigger's selector has only 'phase', not " + selector.keySet());
            }
            return switch (phase == null ? "before" : phase.toString()) {
                case "before" -> BEFORE;
                case "after", "afterAsync" -> AFTER;
                case "rollback" -> ROLLBACK;
                default ->
                    throw new IllegalArgumentException(
                            "Unknown trigger phase '" + phase + "'; use before, after, afterAsync or rollback");
            };
        }
    }

    /** The transaction metadata that marks a change as applied by replication. */
    static final String ORIGIN = "fuze.origin";

    private static final int VERSION = 1;

    private final String name;
    private final String statement;
    private final Map<String, Object> selector;
    private final TriggerConfig config;
    private final boolean writes;
    private final Phase phase;
    private final boolean sends;
    private final boolean replicates;
    private final boolean ships;
    private final byte[] encoded;

    Trigger(String name, String statement, Map<String, Object> selector, Map<String, Object> config, boolean writes) {
        this.name = name;
        this.statement = statement;
        this.selector = selector;
        this.config = TriggerConfig.of(config);
        this.writes = writes;
        this.phase = Phase.of(selector);
        // The text, not the plan: the call may be inside a string that another procedure runs.
        this.sends = statement.replace("`", "").contains(BrokerProcedures.SEND);
        boolean selects = config.get("select") != null;
        this.replicates = this.config.replication() || selects || (sends && statement.contains("sendingUri"));
        this.ships = replicates && !this.config.feed() && phase == Phase.AFTER && sends && statement.contains("txData");
        if (selects && !ships) {
            throw new IllegalArgumentException("Only an after trigger that sends $txData can have a 'select'");
        }
        this.encoded = new Encoder(VERSION)
                .text(name)
                .text(statement)
                .map(selector)
                .map(config)
                .flag(writes)
                .toBytes();
    }

    static Trigger read(Decoder outer) {
        Decoder in = new Decoder(outer.bytes(), VERSION, "a trigger");
        return new Trigger(in.text(), in.text(), in.map(), in.map(), in.flag());
    }

    void write(Encoder out) {
        out.bytes(encoded);
    }

    Trigger asWriting() {
        return new Trigger(name, statement, selector, config.given(), true);
    }

    boolean isSameAs(Trigger other) {
        return Arrays.equals(encoded, other.encoded);
    }

    /** Of what triggers wrote, {@code before} triggers see all, and sending ones all that they did not cause. */
    boolean firesOn(Change change, Set<String> causes) {
        if (!seesReplicated() && change.metadata().get(ORIGIN) != null) {
            return false;
        }
        return causes.isEmpty() || phase == Phase.BEFORE || (sends && !causes.contains(name));
    }

    /** Whether the statement runs when the outbox is read. One that writes cannot: it would run at every reading. */
    boolean isFeed() {
        return config.feed() && isDeferred();
    }

    boolean isDeferred() {
        return (config.deferred() || ships) && phase == Phase.AFTER && sends && !writes;
    }

    boolean seesReplicated() {
        return !writes && !replicates;
    }

    /** Whether it is a replication trigger that sends txData, which then carries what a target applies. */
    boolean ships() {
        return ships;
    }

    /** Another statement may send elsewhere, so it starts another chain of messages. */
    String chainName() {
        return name + "/" + Integer.toHexString(statement.hashCode());
    }

    String name() {
        return name;
    }

    String statement() {
        return statement;
    }

    Map<String, Object> selector() {
        return selector;
    }

    TriggerConfig config() {
        return config;
    }

    Phase phase() {
        return phase;
    }

    boolean sends() {
        return sends;
    }
}
