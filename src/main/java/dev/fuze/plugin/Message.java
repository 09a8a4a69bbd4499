package dev.fuze.plugin;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.Map;

/** One call of {@code apoc.broker.send}; the body is JSON. */
@SuppressWarnings("ArrayRecordComponent")
record Message(String connection, Map<String, Object> configuration, byte[] body) {

    static Message read(Decoder in) {
        return new Message(in.name(), in.map(), in.bytes());
    }

    void write(Encoder out) {
        out.name(connection).map(configuration).bytes(body);
    }
}
