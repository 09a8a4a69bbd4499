package dev.fuze.component;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.BatchEndpoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each rule made of each message of a batch. Messages are named by their index in it. */
final class RuleResults {

    @SuppressWarnings("ArrayRecordComponent")
    private record Output(Rule rule, byte @Nullable [] body, int row) {}

    private final List<Envelope> messages;
    private final Map<Integer, Rule> rulesByKey = new HashMap<>();
    private final List<List<Output>> outputs;
    private final Map<Integer, Integer> replayedFor = new HashMap<>();
    private final Map<Rule, Map<Integer, Failure.BadData>> failures = new HashMap<>();
    private final Map<Rule, List<Rejection>> rejections = new HashMap<>();
    private final List<Rejection> orphanedInputs = new ArrayList<>();
    private final List<Rejection> orphanedRows = new ArrayList<>();

    RuleResults(Batch batch, List<Rule> rules) {
        messages = batch.envelopes();
        rules.forEach(rule -> rulesByKey.putIfAbsent(rule.key(), rule));
        outputs = messages.stream().<List<Output>>map(_ -> new ArrayList<>(1)).toList();
        // A batch with a lane comes from the store. In any other, a message's rule is that of an earlier step.
        for (int index = 0; index < messages.size() && !batch.lane().isEmpty(); index++) {
            int stored = message(index).rule();
            if (stored != Envelope.NO_RULE) {
                Optional<Integer> key = RuleKeys.find(stored, rulesByKey.keySet());
                replayedFor.put(index, key.orElse(Envelope.NO_RULE));
                if (key.isEmpty()) {
                    orphanedInputs.add(new Rejection(message(index), ruleGone()));
                }
            }
        }
    }

    int size() {
        return messages.size();
    }

    private Envelope message(int index) {
        return messages.get(index);
    }

    /** All the messages, but for a replayed one that is meant for another rule. */
    List<Integer> messagesFor(Rule rule) {
        return IntStream.range(0, messages.size())
                .boxed()
                .filter(index -> replayedFor.isEmpty() || replayedFor.getOrDefault(index, rule.key()) == rule.key())
                .toList();
    }

    /** The calls for the messages that are JSON, in order. The others have failed the rule. */
    SequencedMap<Integer, Call> callsFor(PreparedRule prepared) {
        var calls = new LinkedHashMap<Integer, Call>();
        for (int index : messagesFor(prepared.rule())) {
            try {
                calls.put(index, prepared.callFor(message(index)));
            } catch (Failure.BadData e) {
                fail(index, prepared.rule(), e);
            }
        }
        return calls;
    }

    void forward(int message, Rule rule) {
        outputs.get(message).add(new Output(rule, message(message).body(), 0));
    }

    void add(int message, Rule rule, List<byte[]> rows) {
        for (int row = 0; row < rows.size(); row++) {
            outputs.get(message).add(new Output(rule, rows.get(row), row));
        }
    }

    /** For rows from a mark, which an earlier version of the policy may have made. */
    void add(int index, int storedKey, List<byte[]> rows) {
        Optional<Rule> rule = RuleKeys.find(storedKey, rulesByKey.keySet()).map(rulesByKey::get);
        rule.ifPresent(found -> add(index, found, rows));
        for (int row = 0; row < rows.size() && rule.isEmpty(); row++) {
            Envelope message = message(index);
            orphanedRows.add(new Rejection(
                    message.derive(Ids.fit(message.id() + ":" + row), rows.get(row), storedKey), ruleGone()));
        }
    }

    /** The rejection remembers the rule, so that a replay runs that rule alone. */
    void fail(int index, Rule rule, Failure.BadData cause) {
        Envelope message = message(index);
        failures.computeIfAbsent(rule, _ -> new HashMap<>()).put(index, cause);
        rejections
                .computeIfAbsent(rule, _ -> new ArrayList<>())
                .add(new Rejection(message.derive(message.id(), message.body(), rule.key()), cause));
    }

    Map<Integer, Failure.BadData> failuresOf(Rule rule) {
        return failures.getOrDefault(rule, Map.of());
    }

    private static Failure.BadData ruleGone() {
        return new Failure.BadData("Fuze.NoDestination", "the rule that it belongs to is no longer in the policy");
    }

    /** Those since the last call. */
    List<Rejection> takeRejections(Rule rule) {
        return requireNonNullElse(rejections.remove(rule), List.of());
    }

    /** Quarantines the replayed messages, and the rows, whose rule is gone. */
    void quarantineOrphans(BatchEndpoint endpoint) {
        endpoint.quarantine("a removed rule", "", orphanedInputs);
        endpoint.quarantine("a removed rule", "the destinations of a removed rule", orphanedRows);
    }

    /** In the order of running the messages one by one. The tag keeps apart the ids of two policies on one source. */
    List<Envelope> outputs(String tag) {
        var all = new ArrayList<Envelope>();
        for (int index = 0; index < messages.size(); index++) {
            Envelope message = message(index);
            outputs.get(index)
                    .sort(Comparator.comparingInt(output -> output.rule().number()));
            for (Output output : outputs.get(index)) {
                String id = message.id() + ":" + tag + "." + output.rule().number() + "." + output.row();
                all.add(message.derive(Ids.fit(id), output.body(), output.rule().key()));
            }
        }
        return all;
    }
}
