package dev.fuze.component.standing;

import dev.fuze.component.Bisection;
import dev.fuze.component.FailureStreaks;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Activity;
import dev.fuze.store.Backlogs;
import dev.fuze.store.Matches.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/**
 * The work of {@code fuze:match}. A change can break only the stored matches that rest on its entity, and can make only
 * matches that have it. Both are read from the graph as it is now, so a change that comes twice or late does no harm:
 * whatever was written since is a change that is still to come.
 */
final class Matcher {

    private static final String QUERY = "the pattern";
    private static final int NODES_IN_A_MESSAGE = 10;

    private final MatchEndpoint endpoint;
    private final MatchFinder finder;
    private final MatchBook book;
    private final Backlogs backlogs;
    private final FailureStreaks streaks;

    /** Nothing may come between a reading of the graph and its entry in the book. Lanes take turns. */
    private final ReentrantLock turn = new ReentrantLock(true);

    private boolean hasOnlyOwnMatches;

    Matcher(MatchEndpoint endpoint, MatchFinder finder, MatchBook book, Backlogs backlogs) {
        this.endpoint = endpoint;
        this.finder = finder;
        this.book = book;
        this.backlogs = backlogs;
        this.streaks = new FailureStreaks(endpoint.activity());
    }

    Batch apply(Batch batch) throws InterruptedException {
        streaks.requireNotHalted();
        var changes = new Changes();
        var unreadable = new ArrayList<Rejection>();
        for (Envelope message : batch.envelopes()) {
            try {
                changes.add(message);
            } catch (Failure.BadData e) {
                unreadable.add(new Rejection(message, e));
            }
        }
        endpoint.quarantine(QUERY, Changes.LANE, unreadable);
        List<Long> entities = changes.entities();
        int done = 0;
        do {
            List<Long> some = entities.subList(done, Math.min(entities.size(), done + Limits.BATCH_COUNT));
            lookAround(some, changes);
            done += some.size();
        } while (done < entities.size());
        if (changes.asksForEverything()) {
            propagate();
        }
        streaks.haltIfLong();
        endpoint.activity().add(Activity.Count.RECEIVED, batch.size());
        return Batch.EMPTY;
    }

    private void lookAround(List<Long> entities, Changes changes) throws InterruptedException {
        turn.lockInterruptibly();
        try {
            cancelOtherPatterns();
            Set<Long> deleted = entities.stream().filter(changes::wasDeleted).collect(Collectors.toSet());
            book.matches().forEachWith(book.policy(), entities, stored -> recheck(stored, deleted));
            Bisection.run(
                    entities.stream().filter(changes::wasWritten).toList(),
                    some -> {
                        finder.around(some, book::add);
                        streaks.record(QUERY, null);
                    },
                    this::quarantine);
        } finally {
            turn.unlock();
        }
    }

    private void recheck(List<Match> stored, Set<Long> deleted) {
        Predicate<Match> isAnother =
                match -> finder.identity(match.entities()).stream().anyMatch(deleted::contains);
        try {
            Bisection.run(stored, some -> book.revise(some, finder.again(some), isAnother), (match, cause) -> {
                quarantine(match.entities().getFirst(), cause);
                book.cancel(List.of(match));
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure.Outage("the pattern was stopped", e);
        }
    }

    /** What an earlier version of the policy matched goes before anything new is entered. */
    private void cancelOtherPatterns() {
        while (!hasOnlyOwnMatches) {
            List<Match> first = book.matches().page(book.policy(), "");
            hasOnlyOwnMatches = first.isEmpty() || finder.isOwn(first.getFirst());
            if (!hasOnlyOwnMatches) {
                book.cancel(first);
            }
        }
    }

    /** Stored matches are looked at too, in case the graph was changed while nothing captured it. */
    private void propagate() {
        for (List<Match> page = book.matches().page(book.policy(), "");
                !page.isEmpty();
                page = book.matches().page(book.policy(), page.getLast().key())) {
            enqueue(page.stream()
                    .map(match -> match.entities().getFirst())
                    .distinct()
                    .toList());
        }
        try {
            finder.candidates(this::enqueue);
        } catch (Failure.BadData e) {
            // Most likely a timeout, and each further attempt would queue the same nodes again.
            endpoint.quarantine(
                    "propagate",
                    Changes.PROPAGATION_LANE,
                    List.of(new Rejection(Changes.ofEverything().envelopes().getFirst(), e)));
        }
    }

    private void enqueue(List<Long> entities) {
        List<Envelope> messages = entities.stream()
                .gather(Gatherers.windowFixed(NODES_IN_A_MESSAGE))
                .map(Changes::of)
                .toList();
        backlogs.append(book.policy(), new Batch(messages, Changes.PROPAGATION_LANE));
    }

    private void quarantine(long entity, Failure.BadData cause) {
        endpoint.quarantine(QUERY, Changes.LANE, List.of(new Rejection(Changes.of(List.of(entity)), cause)));
        streaks.record(QUERY, cause);
    }
}
