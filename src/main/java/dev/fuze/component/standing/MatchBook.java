package dev.fuze.component.standing;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.store.Matches;
import dev.fuze.store.Matches.Match;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One policy's stored matches. Each difference is stored together with the result that reports it, so neither is lost. */
record MatchBook(Matches matches, String policy, boolean reportsCancellations) {

    /** Enters those that are new. */
    void add(List<Match> found) {
        var fresh = new LinkedHashMap<String, Match>();
        found.forEach(match -> fresh.putIfAbsent(match.key(), match));
        matches.find(policy, fresh.keySet()).forEach(known -> fresh.remove(known.key()));
        List<Match> added = List.copyOf(fresh.values());
        update(
                List.of(),
                added,
                added.stream().map(match -> new Result(true, match.data())).toList());
    }

    void cancel(List<Match> stored) {
        revise(stored, Map.of(), _ -> false);
    }

    /**
     * Makes stored matches equal to what holds now.
     *
     * @param isAnother whether what has this match's key now is made of other entities with the same ids
     */
    void revise(List<Match> stored, Map<String, Match> holding, Predicate<Match> isAnother) {
        var removed = new ArrayList<Match>();
        var added = new ArrayList<Match>();
        var results = new ArrayList<Result>();
        for (Match before : stored) {
            Match now = holding.get(before.key());
            boolean goesOn = now != null && Arrays.equals(now.data(), before.data()) && !isAnother.test(before);
            if (!goesOn && reportsCancellations) {
                results.add(new Result(false, before.data()));
            }
            if (!goesOn && now != null) {
                results.add(new Result(true, now.data()));
            }
            if (now == null || !goesOn || !now.entities().equals(before.entities())) {
                removed.add(before);
                Optional.ofNullable(now).ifPresent(added::add);
            }
        }
        update(removed, added, results);
    }

    private void update(List<Match> removed, List<Match> added, List<Result> results) {
        String id = UUID.randomUUID() + ".";
        List<Envelope> messages = IntStream.range(0, results.size())
                .mapToObj(i -> Envelope.of(id + i, results.get(i).toJson(), policy))
                .toList();
        matches.update(policy, removed, added, new Batch(messages, ResultsEndpoint.LANE));
    }
}
