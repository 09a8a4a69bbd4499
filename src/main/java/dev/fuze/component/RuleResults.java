package dev.fuze.component;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each rule made of each message of a batch. Messages are named by their index in it. */
final class RuleResults {

    @SuppressWarnings("ArrayRecordComponent")
    private record Output(int rule, byte @Nullable [] body, int row) {}

    private final List<Envelope> messages;
    private final List<List<Output>> outputs;
    private final Map<Integer, Map<Integer, Failure.BadData>> failures = new HashMap<>();
    private final Map<Integer, List<Rejection>> rejections = new HashMap<>();

    RuleResults(Batch batch) {
        messages = batch.envelopes();
        outputs = messages.stream().<List<Output>>map(_ -> new ArrayList<>(1)).toList();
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
                .filter(index -> message(index).rule() == Envelope.NO_RULE
                        || message(index).rule() == rule.number())
                .boxed()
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
        outputs.get(message).add(new Output(rule.number(), message(message).body(), 0));
    }

    void add(int message, int rule, List<byte[]> rows) {
        for (int row = 0; row < rows.size(); row++) {
            outputs.get(message).add(new Output(rule, rows.get(row), row));
        }
    }

    /** The rejection remembers the rule, so that a replay runs that rule alone. */
    void fail(int index, Rule rule, Failure.BadData cause) {
        Envelope message = message(index);
        failures.computeIfAbsent(rule.number(), _ -> new HashMap<>()).put(index, cause);
        rejections
                .computeIfAbsent(rule.number(), _ -> new ArrayList<>())
                .add(new Rejection(message.derive(message.id(), message.body(), rule.number()), cause));
    }

    Failure.@Nullable BadData failure(int message, Rule rule) {
        return failures.getOrDefault(rule.number(), Map.of()).get(message);
    }

    /** Those since the last call. */
    List<Rejection> takeRejections(Rule rule) {
        return requireNonNullElse(rejections.remove(rule.number()), List.of());
    }

    /** In the order of running the messages one by one. The tag keeps apart the ids of two policies on one source. */
    List<Envelope> outputs(String tag) {
        var all = new ArrayList<Envelope>();
        for (int index = 0; index < messages.size(); index++) {
            Envelope message = message(index);
            outputs.get(index).sort(Comparator.comparingInt(Output::rule));
            for (Output output : outputs.get(index)) {
                String id = message.id() + ":" + tag + "." + output.rule() + "." + output.row();
                all.add(message.derive(Ids.fit(id), output.body(), output.rule()));
            }
        }
        return all;
    }
}
