package dev.fuze.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Message ids: printable, at most {@link #MAX_LENGTH} bytes, and the same on redelivery. */
public final class Ids {

    /** The header or attribute that carries an id through Kafka and SQS. */
    public static final String HEADER = "fuze-id";

    public static final int MAX_LENGTH = 128;

    private static final String FROM_CONTENT = "~";

    private Ids() {}

    /** For a message that came with no id. Equal bodies share it, so nothing is ever deduplicated by it. */
    public static String ofContent(byte[] body) {
        return FROM_CONTENT + digest(body);
    }

    public static boolean isUnique(String id) {
        return !id.startsWith(FROM_CONTENT);
    }

    /** The id itself if every broker takes it, otherwise its digest. */
    public static String fit(String id) {
        if (id.length() <= MAX_LENGTH && id.chars().allMatch(c -> c > ' ' && c <= '~')) {
            return id;
        }
        return (isUnique(id) ? "" : FROM_CONTENT) + digest(id);
    }

    public static String digest(String text) {
        return digest(text.getBytes(UTF_8));
    }

    /** 128 bits of SHA-256, in hex. */
    public static String digest(byte[]... parts) {
        try {
            var sha = MessageDigest.getInstance("SHA-256");
            for (byte[] part : parts) {
                sha.update(
                        ByteBuffer.allocate(Integer.BYTES).putInt(part.length).array());
                sha.update(part);
            }
            return HexFormat.of().formatHex(sha.digest(), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
