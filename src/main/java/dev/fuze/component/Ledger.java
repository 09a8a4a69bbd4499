package dev.fuze.component;

import static java.util.Objects.requireNonNull;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Position;
import dev.fuze.pipeline.Activity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Transaction;

/**
 * Makes a graph write happen once for each message that has a position or an id. A {@link Mark} commits with the write
 * and holds its outcome until the route has delivered it, so a redelivery gets that outcome in place of a second write.
 */
public final class Ledger {

    /** How long an outcome from an earlier run waits for its message, which may have been acknowledged already. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final String owner;
    private final String revision;
    private final Activity activity;
    private final Map<String, Set<Long>> delivered = new ConcurrentHashMap<>();
    private volatile long firstDeliveryAt = Long.MAX_VALUE;

    /** The revision changes with the statements that the owner runs. */
    public Ledger(String owner, String revision, Activity activity) {
        this.owner = owner;
        this.revision = revision;
        this.activity = activity;
    }

    /** Call it once for an exchange. When that completes, its outcomes count as delivered. */
    public Page open(Batch batch, Exchange exchange) {
        var page = new Page(batch, exchange.getExchangeId());
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onComplete(Exchange completed) {
                firstDeliveryAt = Math.min(firstDeliveryAt, System.currentTimeMillis());
                page.keysByMark.forEach((mark, keys) -> deliveredOf(mark).addAll(keys));
            }
        });
        return page;
    }

    private Set<Long> deliveredOf(String mark) {
        return delivered.computeIfAbsent(mark, _ -> ConcurrentHashMap.newKeySet());
    }

    private record Entry(String mark, long key, @Nullable Position position, boolean mayRecur) {}

    /** One batch, which may take several transactions. Messages are named by their index in it. */
    public final class Page {

        private final List<Entry> entries = new ArrayList<>();
        private final Map<String, Set<Long>> keysByMark = new HashMap<>();
        private final Map<String, Position> firstPositions = new HashMap<>();

        private Page(Batch batch, String exchangeId) {
            var markOfPartition = new HashMap<String, String>();
            for (Envelope envelope : batch.envelopes()) {
                Position position = envelope.position();

                String mark = position != null
                        ? markOfPartition.computeIfAbsent(position.partition(), partition -> owner + " " + partition)
                        : owner;
                // An offset alone is enough to know such a message again, which keeps the mark small.
                boolean byOffset = position != null && position.gave(envelope.id());
                long key = position != null && byOffset
                        ? position.offset()
                        : HexFormat.fromHexDigitsToLong(identity(envelope, exchangeId), 0, 16);
                entries.add(new Entry(mark, key, position, !byOffset));
                keysByMark.computeIfAbsent(mark, _ -> new HashSet<>()).add(key);
                if (position != null) {
                    firstPositions.putIfAbsent(mark, position);
                }
            }
        }

        /** A message with no id of its own can still be known again while Camel redelivers its exchange. */
        private String identity(Envelope envelope, String exchangeId) {
            return Ids.isUnique(envelope.id()) ? envelope.fingerprint() : Ids.digest(exchangeId + " " + entries.size());
        }

        /**
         * Gives the outcome of each message that has one to deliver.
         *
         * @param work writes the messages that were not written before, and gives an outcome for each; an empty one is not held
         */
        public Map<Integer, byte[]> once(
                Transaction transaction, List<Integer> messages, Function<List<Integer>, List<byte[]>> work) {
            Map<String, Mark> marks = lock(transaction, messages);
            var outcomes = new HashMap<Integer, byte[]>();
            var fresh = new ArrayList<Integer>();
            for (int message : messages) {
                Entry entry = entries.get(message);
                Mark mark = requireNonNull(marks.get(entry.mark()));
                if (admit(entry, mark)) {
                    fresh.add(message);
                } else {
                    mark.outcomeOf(entry.key()).ifPresent(held -> outcomes.put(message, held));
                }
            }
            List<byte[]> written = work.apply(fresh);
            long now = System.currentTimeMillis();
            for (int i = 0; i < fresh.size(); i++) {
                Entry entry = entries.get(fresh.get(i));
                outcomes.put(fresh.get(i), written.get(i));
                Mark mark = requireNonNull(marks.get(entry.mark()));
                if (written.get(i).length > 0) {
                    long offset =
                            entry.position() == null ? -1 : entry.position().offset();
                    mark.hold(new Mark.Pending(entry.key(), offset, now, written.get(i)));
                }
            }
            if (!marks.isEmpty()) {
                MarkNodes.write(
                        transaction,
                        marks.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        mark -> mark.getValue().encode())));
            }
            return outcomes;
        }

        /** Enters a message in its mark, and says whether it is new. */
        private boolean admit(Entry entry, Mark mark) {
            boolean isNew = !mark.hasWritten(entry.key(), entry.position());
            if (entry.position() != null) {
                mark.contradiction(entry.position(), revision).ifPresent(why -> halt(entry.mark(), why));
                mark.advance(entry.position(), revision);
            }
            if (entry.mayRecur()) {
                mark.remember(entry.key());
            }
            return isNew;
        }

        private Map<String, Mark> lock(Transaction transaction, List<Integer> messages) {
            Set<String> ids = messages.stream()
                    .map(message -> entries.get(message).mark())
                    .collect(Collectors.toSet());
            Map<String, byte[]> states = ids.isEmpty() ? Map.of() : MarkNodes.lock(transaction, ids);
            return ids.stream().collect(Collectors.toMap(id -> id, id -> tidy(id, Mark.decode(states.get(id)))));
        }

        private Mark tidy(String id, Mark mark) {
            Set<Long> done = deliveredOf(id);
            done.retainAll(mark.pendingKeys());
            Position first = firstPositions.get(id);
            mark.release(entry -> done.contains(entry.key()) || (first != null && entry.offset() < first.offset()));
            long staleBefore = System.currentTimeMillis() - PATIENCE.toMillis();
            if (first == null && firstDeliveryAt < staleBefore) {
                Set<Long> here = keysByMark.getOrDefault(id, Set.of());
                mark.abandon(entry -> entry.writtenAt() < staleBefore && !here.contains(entry.key()));
            }
            return mark;
        }

        private void halt(String mark, String why) {
            String cause = why + ". Move the consumer group to the right offset, or go on from where it is by deleting"
                    + " the _FuzeMark node whose _fuzeId is '" + mark + "'; then activate the policy.";
            activity.halt(cause);
            throw new Failure.Outage(cause);
        }
    }
}
