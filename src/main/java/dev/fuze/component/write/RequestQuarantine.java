package dev.fuze.component.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Envelope;
import dev.fuze.message.Json;
import dev.fuze.policy.Documents;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Passwords;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.store.QuarantineStore;
import java.util.List;

/** Requests in quarantine. An entry's message is the failed request, with its real passwords so that it can be replayed. */
public final class RequestQuarantine {

    /** The step of a request that ran and failed. */
    public static final String RAN = "the request";

    /** The step of a message that was no request. */
    static final String UNREADABLE = "the request reader";

    private RequestQuarantine() {}

    /** A writer policy also quarantines replicated changes, and results that no broker takes. */
    public static boolean holdsRequest(QuarantineEntry entry) {
        return entry.step().equals(RAN) || entry.step().equals(UNREADABLE) || Lanes.holdsRequests(entry.lane());
    }

    /** Checks an operator's correction, and gives it back the passwords that quarantine showed masked. */
    public static byte[] correct(QuarantineEntry entry, byte[] corrected) {
        ObjectNode tree = Documents.parse(corrected);
        Passwords.restore(tree, originalOf(entry));
        byte[] restored = Json.bytes(tree);
        TransactionRequest.read(restored);
        return restored;
    }

    private static List<JsonNode> originalOf(QuarantineEntry entry) {
        try {
            return List.of(Documents.parse(requireNonNullElse(entry.envelope().body(), new byte[0])));
        } catch (InvalidDocumentException _) {
            return List.of();
        }
    }

    /** An entry has its request's id, unless an older request of that id, long expired, is still here. */
    static QuarantineEntry entryFor(String policy, Ticket failed, QuarantineStore store) {
        long failedAt = failed.outcomes.getLast().end();
        Outcome.Cause cause = requireNonNull(failed.outcomes.getFirst().error());
        boolean taken = store.find(failed.id())
                .filter(other -> other.createdAt() != failedAt)
                .isPresent();
        return new QuarantineEntry(
                taken ? RequestIds.below(failed.id(), "failed at " + failedAt) : failed.id(),
                policy,
                WriterPolicy.KIND,
                RAN,
                "",
                failedAt,
                cause.code(),
                cause.message(),
                Envelope.of(failed.id(), Json.bytes(TicketJson.unmasked(failed)), failed.lane));
    }
}
