package dev.fuze.change.replica;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import dev.fuze.change.JsonValues;
import org.jspecify.annotations.Nullable;

/**
 * A conflict and how it ended, or an entity that could not be matched.
 *
 * @param kept the value that the field has now, as text
 * @param discarded the value that lost, as text
 */
public record Note(
        Kind kind,
        String entity,
        @Nullable String field,
        @Nullable String kept,
        @Nullable String discarded) {
    private static final int LONGEST_TEXT = 200;
    private static final Kind[] KINDS = Kind.values();

    /** The order is part of the stored format. */
    public enum Kind {
        /** Both sides wrote a field, and this database's edit was the later. */
        LOCAL_EDIT_WON,
        REMOTE_EDIT_WON,
        /** An edit arrived for an entity that had been deleted here. */
        LOCAL_DELETE_WON,
        REMOTE_DELETE_WON,
        NO_KEY,
        AMBIGUOUS_KEY,
        MISSING;

        public boolean isConflict() {
            return compareTo(NO_KEY) < 0;
        }
    }

    static Note about(Kind kind, Object entity) {
        return new Note(kind, shorten(entity.toString()), null, null, null);
    }

    static Note onField(Kind kind, Ref entity, Field field, @Nullable Object kept, @Nullable Object discarded) {
        return new Note(kind, shorten(entity.toString()), field.toString(), text(kept), text(discarded));
    }

    public static Note read(Decoder in) {
        return new Note(in.choice(KINDS), in.text(), (String) in.value(), (String) in.value(), (String) in.value());
    }

    public void write(Encoder out) {
        out.choice(kind).text(entity).value(field).value(kept).value(discarded);
    }

    static @Nullable String text(@Nullable Object value) {
        return value == null ? null : shorten(JsonValues.of(value).toString());
    }

    private static String shorten(String text) {
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    }
}
