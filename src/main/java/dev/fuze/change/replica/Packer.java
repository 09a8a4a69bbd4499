package dev.fuze.change.replica;

import dev.fuze.change.Change;
import dev.fuze.change.NodeChange;
import dev.fuze.change.RelationshipChange;
import dev.fuze.change.UidScheme;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cuts a transaction into chunks whose JSON fits every broker's smallest limit, SQS's 256 KiB. */
final class Packer {
    private static final int MESSAGE_BYTES = 220_000;
    /** Base64 makes three bytes four. */
    private static final int SLICE_BYTES = MESSAGE_BYTES / 4 * 3;

    private static final Comparator<Piece> IN_ORDER =
            Comparator.comparing(Piece::edit, Comparator.nullsFirst(Edit.IN_ORDER));

    private final List<Chunk> chunks = new ArrayList<>();
    private final UidScheme scheme;
    private final long commitTime;
    private final Map<String, Object> metadata;

    private Packer(UidScheme scheme, long commitTime, Map<String, Object> metadata) {
        this.scheme = scheme;
        this.commitTime = commitTime;
        this.metadata = metadata;
    }

    static List<Chunk> pack(UidScheme scheme, List<Piece> all, long commitTime, Map<String, Object> metadata) {
        List<Piece> pieces = new ArrayList<>(all);
        pieces.removeIf(Piece::isEmpty);
        pieces.sort(IN_ORDER);
        Packer packer = new Packer(scheme, commitTime, metadata);
        int from = 0;
        while (from < pieces.size()) {
            int to = from + 1;
            long bytes = Weight.of(pieces.get(from), scheme);
            boolean fits = bytes <= MESSAGE_BYTES;
            for (; to < pieces.size(); to++) {
                bytes += Weight.of(pieces.get(to), scheme);
                if (bytes > MESSAGE_BYTES) {
                    break;
                }
            }
            packer.add(pieces.subList(from, to), fits);
            from = to;
        }
        return packer.chunks;
    }

    /** An entity that is too large for a message is left out of txData, and its edit is sliced. */
    private void add(List<Piece> pieces, boolean fits) {
        Block block = Piece.toBlock(scheme, pieces);
        List<KeyIndex> indexes = List.copyOf(block.indexes());
        byte[] bytes = block.encode();
        for (int from = 0; from < bytes.length; from += SLICE_BYTES) {
            int to = Math.min(bytes.length, from + SLICE_BYTES);
            chunks.add(new Chunk(
                    view(fits && from == 0 ? pieces : List.of()),
                    new Payload(indexes, to < bytes.length, Arrays.copyOfRange(bytes, from, to))));
        }
    }

    private Change view(List<Piece> pieces) {
        Map<Long, NodeChange> nodes = new LinkedHashMap<>();
        List<RelationshipChange> relationships = new ArrayList<>();
        for (Piece piece : pieces) {
            if (piece.view() instanceof NodeChange node) {
                nodes.put(node.id(), node);
            } else if (piece.view() instanceof RelationshipChange link) {
                relationships.add(link);
                piece.ends().forEach(end -> nodes.putIfAbsent(end.id(), end));
            }
        }
        return new Change(commitTime, metadata, List.copyOf(nodes.values()), relationships);
    }
}
