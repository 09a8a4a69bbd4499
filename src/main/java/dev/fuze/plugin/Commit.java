package dev.fuze.plugin;

import dev.fuze.change.Change;
import dev.fuze.plugin.Trigger.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Transaction;

/** One transaction's way through the triggers and into the outbox, from just before its commit to just after. */
final class Commit {

    private static final long NONE = -1;

    private final Capture capture;
    private final Transaction transaction;
    private final LiveChange live;
    private final Agenda agenda;
    private final Triggers.Active triggers;
    private final Runnable releaseLocks;
    private final List<Part> parts = new ArrayList<>();
    private final Feeds.InFlight feedEntries = new Feeds.InFlight();

    private @Nullable Change change;
    private @Nullable Entry entry;
    private @Nullable Dispatch dispatch;
    private long sequence = NONE;
    private long entryNode = NONE;

    Commit(Capture capture, Transaction transaction, LiveChange live) {
        this.capture = capture;
        this.transaction = transaction;
        this.live = live;
        this.agenda = Agenda.of(transaction);
        this.triggers = capture.triggers().active();
        this.releaseLocks = Kernel.lockRelease(transaction);
    }

    void prepare() {
        try (live) {
            keepMessages(null);
            if (agenda.isReplication()) {
                live.trust();
            }
            if (agenda.isReplication()
                    ? triggers.seesReplicated()
                    : !triggers.inOrder().isEmpty() && !agenda.isHousekeeping()) {
                runBeforeTriggers();
            }
            live.guard();
            agenda.writeOwn(transaction);
            replicate();
            append();
        } finally {
            Agenda.forget(transaction);
        }
    }

    /** Runs the {@code after} triggers that are not deferred. The relay sees the entry once they have had their say. */
    void committed() {
        feedEntries.release();
        if (dispatch != null) {
            dispatch.end(true);
        }
        if (sequence == NONE) {
            return;
        }
        Ledger ledger = capture.outbox().ledger();
        try {
            List<Trigger> due = firing(Phase.AFTER).stream()
                    .filter(trigger -> !trigger.isDeferred())
                    .toList();
            if (change != null && !due.isEmpty()) {
                releaseLocks.run();
                Firing firing = new Firing(change, sequence, ledger.predecessor(sequence), agenda.causes(), null);
                due.forEach(trigger -> runAfter(trigger, firing));
            }
        } finally {
            if (entry == null) {
                ledger.abandon(sequence);
            } else {
                ledger.release(sequence, entryNode);
            }
        }
    }

    void rolledBack() {
        feedEntries.abandon();
        if (dispatch != null) {
            dispatch.end(false);
        }
        if (sequence != NONE) {
            capture.outbox().ledger().abandon(sequence);
        }
        List<Trigger> due = firing(Phase.ROLLBACK);
        if (change != null && !due.isEmpty()) {
            releaseLocks.run();
            Firing firing = Firing.uncommitted(change, agenda.causes());
            due.forEach(trigger -> capture.runner().runAlone(trigger, firing));
        }
    }

    private void runBeforeTriggers() {
        change = live.read(triggers.uidKeys());
        for (Trigger trigger : firing(Phase.BEFORE)) {
            TriggerRunner.runWithin(transaction, trigger, Firing.uncommitted(change, agenda.causes()));
            keepMessages(trigger);
            change = live.read(triggers.uidKeys());
        }
    }

    private void keepMessages(@Nullable Trigger sender) {
        List<Message> messages = agenda.takeMessages();
        if (!messages.isEmpty()) {
            parts.add(Part.sent(sender, messages));
        }
    }

    /** Replication triggers get entries of their own, since each has its own selection and chunks. */
    private void replicate() {
        if (change != null && triggers.ships() && !agenda.isReplication()) {
            dispatch = new Dispatch(capture, transaction, firing(Trigger::ships));
            dispatch.record(change, live.data());
        }
    }

    /** The sequence is taken while the transaction holds its locks, so it orders conflicting transactions rightly. */
    private void append() {
        List<Trigger> after = firing(Phase.AFTER);
        for (Trigger trigger : after) {
            if (trigger.isFeed()) {
                feedEntries.append(
                        capture.outbox(trigger.name()), transaction, Entry.of(List.of(Part.owed(trigger)), change));
            } else if (trigger.sends()) {
                parts.add(Part.owed(trigger));
            }
        }
        if (!parts.isEmpty() || !after.isEmpty()) {
            sequence = capture.outbox().ledger().open(1);
        }
        if (!parts.isEmpty()) {
            entry = Entry.of(parts, change);
            entryNode = capture.outbox().append(transaction, sequence, entry);
        }
    }

    private void runAfter(Trigger trigger, Firing firing) {
        if (entry != null && trigger.sends()) {
            entry = capture.runner().settleOrLeave(entry, entryNode, entry.indexOfOwed(trigger), firing);
        } else {
            capture.runner().runAlone(trigger, firing);
        }
    }

    private List<Trigger> firing(Phase phase) {
        return firing(trigger -> trigger.phase() == phase && !trigger.ships());
    }

    private List<Trigger> firing(Predicate<Trigger> wanted) {
        List<Trigger> firing = new ArrayList<>();
        if (change != null && !change.isEmpty()) {
            Set<String> causes = agenda.causes();
            for (Trigger trigger : triggers.inOrder()) {
                if (wanted.test(trigger) && trigger.firesOn(change, causes)) {
                    firing.add(trigger);
                }
            }
        }
        return firing;
    }
}
