package dev.fuze.runtime;

import static java.util.Objects.requireNonNull;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.write.RequestQuarantine;
import dev.fuze.component.write.Terms;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Ids;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.store.QuarantineStore;
import dev.fuze.trigger.Relay;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What an operator does with quarantine: look, replay, drop. */
public final class Quarantined {

    /** What became of a replay of many. An entry is kept if its policy has no place for it. */
    public record Replayed(long replayed, long kept) {}

    private static final int PAGE = 500;

    private final FuzeComponent fuze;
    private final Policies policies;
    private final Kinds kinds;

    Quarantined(FuzeComponent fuze, Policies policies, Kinds kinds) {
        this.fuze = fuze;
        this.policies = policies;
        this.kinds = kinds;
    }

    public QuarantineStore.Page page(@Nullable String policy, long cursor, int limit) {
        return store().page(policy, cursor, limit);
    }

    public QuarantineEntry get(String id) {
        return store().find(id).orElseThrow(() -> new NotFoundException("there is no entry " + id + " in quarantine"));
    }

    /** Corrected bytes, if given, replace the message's own. */
    public void replay(String id, byte @Nullable [] corrected) {
        QuarantineEntry entry = get(id);
        boolean isRequest = corrected != null && RequestQuarantine.holdsRequest(entry);
        if (!replay(entry, isRequest ? RequestQuarantine.correct(entry, requireNonNull(corrected)) : corrected)) {
            throw new InvalidDocumentException(
                    "",
                    entry.kind().equals("trigger")
                            ? "a trigger cannot run again on a past change; send the entry's txData yourself"
                            : "the policy " + entry.policy() + " is gone, or has no place for this message");
        }
    }

    /** Takes only what is there now: a message that fails again is not tried twice. */
    public Replayed replayAll(@Nullable String policy) {
        var replayed = new AtomicLong();
        var kept = new AtomicLong();
        forEachPage(
                policy, entries -> entries.forEach(entry -> (replay(entry, null) ? replayed : kept).incrementAndGet()));
        return new Replayed(replayed.get(), kept.get());
    }

    public void takeBacklog(String policy) {
        policies.quarantineBacklog(
                policy.contains("/") ? policies.get(PolicyId.parse(policy)).id().toString() : policy);
    }

    public void drop(String id) {
        store().remove(List.of(get(id).id()));
    }

    public void clear(@Nullable String policy, Predicate<QuarantineEntry> which) {
        forEachPage(
                policy,
                entries -> store().remove(entries.stream()
                        .filter(which)
                        .map(QuarantineEntry::id)
                        .toList()));
    }

    private void forEachPage(@Nullable String policy, Consumer<List<QuarantineEntry>> action) {
        long now = System.currentTimeMillis();
        for (Long cursor = 0L; cursor != null; ) {
            QuarantineStore.Page page = page(policy, cursor, PAGE);
            action.accept(page.entries().stream()
                    .filter(entry -> entry.createdAt() <= now)
                    .toList());
            cursor = page.next();
        }
    }

    private boolean replay(QuarantineEntry entry, byte @Nullable [] corrected) {
        Set<String> lanes = lanesFor(entry);
        Envelope was = entry.envelope();
        // A new id, since marks and FIFO queues would take the old one for a repeat.
        var again = new Envelope(
                Ids.fit(was.id() + ":r" + Ids.digest(entry.id()).substring(0, 8)),
                corrected == null ? was.body() : corrected,
                was.key(),
                was.stream(),
                null,
                was.rule(),
                was.sendOptions());
        lanes.forEach(lane -> fuze.store().backlogs().append(entry.policy(), new Batch(List.of(again), lane)));
        if (!lanes.isEmpty()) {
            store().remove(List.of(entry.id()));
        }
        return !lanes.isEmpty();
    }

    private Set<String> lanesFor(QuarantineEntry entry) {
        if (entry.policy().equals(Terms.NO_POLICY)) {
            return kinds.replayLanes(WriterPolicy.DEFAULTS, entry);
        }
        if (!entry.policy().contains("/")) {
            return entry.policy().equals(Relay.NAME) && !entry.lane().isEmpty() ? Set.of(entry.lane()) : Set.of();
        }
        return policies.find(PolicyId.parse(entry.policy()))
                .map(saved -> kinds.replayLanes(saved.policy(), entry))
                .orElse(Set.of());
    }

    private QuarantineStore store() {
        return fuze.store().quarantine();
    }
}
