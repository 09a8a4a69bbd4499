package dev.fuze.plugin;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One sender's share of an outbox entry: its messages, or the error that took their place, or, while it {@code
 * isOwed}, just the trigger that is still to run. The definition is a copy, since the trigger may be gone by then.
 *
 * @param trigger null for the transaction's own statements
 */
record Part(
        @Nullable Trigger trigger,
        boolean isOwed,
        List<Message> messages,
        @Nullable String error) {

    static Part sent(@Nullable Trigger trigger, List<Message> messages) {
        return new Part(trigger, false, messages, null);
    }

    static Part owed(Trigger trigger) {
        return new Part(trigger, true, List.of(), null);
    }

    static Part failed(Trigger trigger, String error) {
        return new Part(trigger, false, List.of(), error);
    }

    static Part read(Decoder in) {
        return new Part(in.flag() ? Trigger.read(in) : null, in.flag(), in.list(Message::read), (String) in.value());
    }

    void write(Encoder out) {
        out.flag(trigger != null);
        if (trigger != null) {
            trigger.write(out);
        }
        out.flag(isOwed)
                .list(messages, (encoder, message) -> message.write(encoder))
                .value(error);
    }

    boolean needsChange() {
        return isOwed || error != null;
    }

    /** The trigger of a part that is owed or has failed. */
    Trigger sender() {
        return Objects.requireNonNull(trigger);
    }
}
