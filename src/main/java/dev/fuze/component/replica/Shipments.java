package dev.fuze.component.replica;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.fuze.change.replica.Payload;
import dev.fuze.change.replica.Shipment;
import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a message for {@code fuze:apply}: txData from Fuze or from the fork, bare or under the key {@code txData}. */
final class Shipments {
    private static final String TX_DATA = "txData";

    private static final ObjectReader OWN = Json.MAPPER
            .readerFor(Shipment.class)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private Shipments() {}

    /** {@code sender} stands in for the origin of a message that names none. */
    static Shipment read(byte[] body, String sender) {
        try {
            Shipment own = findOwn(body);
            if (own != null) {
                return own;
            }
            JsonNode message = Json.MAPPER.readTree(body);
            return ForkTxData.read(
                    message.has(TX_DATA) ? message.get(TX_DATA) : message,
                    message.path("sendingUri").asText(sender));
        } catch (IOException e) {
            throw Json.unreadable(e);
        }
    }

    static Failure.BadData malformed(String problem) {
        return new Failure.BadData("Fuze.BadTxData", problem);
    }

    /** The rest of such a message is for other readers, and is not even parsed. */
    private static @Nullable Shipment findOwn(byte[] body) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(body)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw malformed("the message is not a JSON object");
            }
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT && Shipment.KEY.equals(parser.currentName())) {
                    return own(parser);
                } else if (token != JsonToken.START_OBJECT || !TX_DATA.equals(parser.currentName())) {
                    parser.skipChildren();
                }
            }
            return null;
        }
    }

    private static Shipment own(JsonParser parser) {
        try {
            Shipment shipment = OWN.readValue(parser);
            Payload.decode(shipment.payload());
            if (shipment.chunk() < 0
                    || shipment.chunk() >= shipment.chunks()
                    || shipment.predecessor() < 0
                    || shipment.predecessor() >= shipment.sequence()) {
                throw new IllegalArgumentException("its chunk or its predecessor is out of range");
            }
            return shipment;
        } catch (IOException | RuntimeException e) {
            throw malformed("txData." + Shipment.KEY + " is damaged: "
                    + Failure.describe(e).lines().findFirst().orElse(""));
        }
    }
}
