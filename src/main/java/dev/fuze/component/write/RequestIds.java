package dev.fuze.component.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Envelope;
import dev.fuze.message.Ids;
import dev.fuze.message.Position;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Makes {@code fuzeId}s. Those that follow each other sort together, which keeps the store's index cheap to write. */
final class RequestIds {

    private static final long VERSION_BITS = 0xf000L;
    private static final long VARIANT_BITS = 0xc000_0000_0000_0000L;
    private static final long VARIANT = 0x8000_0000_0000_0000L;
    private static final int BODY_BITS = 22;

    private final String policy;
    private final Map<String, Long> partitions = new HashMap<>();

    RequestIds(String policy) {
        this.policy = policy;
    }

    /** A UUID of version 7. */
    static String fresh() {
        var random = ThreadLocalRandom.current();
        return uuid(7, (System.currentTimeMillis() << 16) | random.nextInt(1 << 12), random.nextLong());
    }

    /** The same whenever it is asked for. */
    static String below(String parent, String name) {
        return UUID.nameUUIDFromBytes((parent + "\n" + name).getBytes(UTF_8)).toString();
    }

    /** The same on redelivery, if the message has a position or an id. */
    String of(Envelope message) {
        Position position = message.position();
        if (position == null || !message.id().startsWith(position.epoch() + ":")) {
            return Ids.isUnique(message.id()) ? below(policy, message.fingerprint()) : fresh();
        }
        long partition = partitions.computeIfAbsent(
                position.partition() + "\n" + position.epoch(),
                name -> HexFormat.fromHexDigitsToLong(Ids.digest(policy + "\n" + name), 0, 16));
        // The body tells a recreated topic from the old one on brokers that give topics no id.
        long body = Arrays.hashCode(message.body()) & ((1L << BODY_BITS) - 1);
        return uuid(8, partition, (position.offset() << BODY_BITS) | body);
    }

    private static String uuid(long version, long high, long low) {
        return new UUID((high & ~VERSION_BITS) | (version << 12), (low & ~VARIANT_BITS) | VARIANT).toString();
    }
}
