package dev.fuze.change;

import java.util.List;

/** The stored form of a {@link Change}. */
public final class ChangeCodec {

    private static final int VERSION = 1;
    private static final Effect[] EFFECTS = Effect.values();

    private ChangeCodec() {}

    public static byte[] encode(Change change) {
        return new Encoder(VERSION)
                .number(change.commitTime())
                .map(change.metadata())
                .list(change.nodes(), ChangeCodec::writeNode)
                .list(change.relationships(), ChangeCodec::writeRelationship)
                .toBytes();
    }

    public static Change decode(byte[] bytes) {
        Decoder in = new Decoder(bytes, VERSION, "a change");
        return new Change(
                in.number(), in.map(), in.list(ChangeCodec::readNode), in.list(ChangeCodec::readRelationship));
    }

    private static void writeNode(Encoder out, NodeChange node) {
        out.number(node.id())
                .choice(node.effect())
                .list(node.labelsBefore(), Encoder::name)
                .list(node.labelsAfter(), Encoder::name);
        writeProperties(out, node);
    }

    private static NodeChange readNode(Decoder in) {
        return new NodeChange(
                in.number(),
                in.choice(EFFECTS),
                in.list(Decoder::name),
                in.list(Decoder::name),
                readProperties(in),
                in.map());
    }

    private static void writeRelationship(Encoder out, RelationshipChange relationship) {
        out.number(relationship.id())
                .choice(relationship.effect())
                .name(relationship.type())
                .number(relationship.startId())
                .number(relationship.endId());
        writeProperties(out, relationship);
    }

    private static RelationshipChange readRelationship(Decoder in) {
        return new RelationshipChange(
                in.number(), in.choice(EFFECTS), in.name(), in.number(), in.number(), readProperties(in), in.map());
    }

    private static void writeProperties(Encoder out, EntityChange entity) {
        out.list(entity.properties(), ChangeCodec::writeProperty).map(entity.keptProperties());
    }

    private static void writeProperty(Encoder out, PropertyChange property) {
        out.name(property.key()).value(property.before()).value(property.after());
    }

    private static List<PropertyChange> readProperties(Decoder decoder) {
        return decoder.list(in -> new PropertyChange(in.name(), in.value(), in.value()));
    }
}
