package dev.fuze.change.replica;

import dev.fuze.change.EntityChange;
import dev.fuze.change.NodeChange;
import dev.fuze.change.UidScheme;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an outlet sends about one entity; each part may be absent.
 *
 * @param view the change as txData shows it
 * @param ends what txData needs to name a relationship's ends
 * @param keyless names the entity if it has no usable key
 */
record Piece(
        @Nullable Edit edit,
        @Nullable EntityChange view,
        List<NodeChange> ends,
        @Nullable String keyless) {
    static final Piece NOTHING = new Piece(null, null, List.of(), null);

    static Block toBlock(UidScheme scheme, List<Piece> pieces) {
        List<Edit> edits = new ArrayList<>();
        List<String> keyless = new ArrayList<>();
        for (Piece piece : pieces) {
            Optional.ofNullable(piece.edit()).ifPresent(edits::add);
            Optional.ofNullable(piece.keyless()).ifPresent(keyless::add);
        }
        return new Block(scheme, edits, keyless);
    }

    boolean isEmpty() {
        return edit == null && view == null && keyless == null;
    }
}
