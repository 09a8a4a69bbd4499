package dev.fuze.component.standing;

import dev.fuze.component.ingest.QuineValues;
import dev.fuze.cypher.StandingPattern;
import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Limits;
import dev.fuze.policy.standing.QueryPattern;
import dev.fuze.store.Matches.Match;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Record;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.Value;

/** Asks the database what a pattern matches now. A fault of the pattern on some entity is {@link Failure.BadData}. */
final class MatchFinder {

    private final StandingPattern pattern;
    private final Supplier<Graph> graph;
    private final String keyPrefix;
    private final String aroundNodes;
    private final Optional<String> aroundRelationships;
    private final String again;

    MatchFinder(QueryPattern written, Supplier<Graph> graph) {
        this.pattern = written.parse();
        this.graph = graph;
        this.aroundNodes = pattern.aroundNodes();
        this.aroundRelationships = pattern.aroundRelationships();
        this.again = pattern.again();
        this.keyPrefix = Ids.digest(written.mode() + written.query()).substring(0, 6) + ":";
    }

    /** False for a match of a pattern that the policy had before. */
    boolean isOwn(Match match) {
        return match.key().startsWith(keyPrefix);
    }

    /** The entities that tell a match from others. The rest of a distinct one's only show that it holds. */
    List<Long> identity(List<Long> entities) {
        return pattern.isDistinct() ? entities.subList(0, 1) : entities;
    }

    /** Gives the matches that have one of these entities, a page at a time. */
    void around(List<Long> entities, Consumer<List<Match>> action) {
        find(aroundNodes, Entity.nodeIds(entities), action);
        aroundRelationships.ifPresent(statement -> find(statement, Entity.relationshipIds(entities), action));
    }

    /** Those of the matches that still hold, as they are now, by key. */
    Map<String, Match> again(List<Match> matches) {
        var found = new HashMap<String, Match>();
        List<List<Long>> ids = matches.stream()
                .map(match ->
                        identity(match.entities()).stream().map(Entity::id).toList())
                .toList();
        find(again, ids, page -> page.forEach(match -> found.put(match.key(), match)));
        return found;
    }

    /** Gives nodes such that every match has one of them, a page at a time. */
    void candidates(Consumer<List<Long>> action) {
        read(transaction -> transaction.run(pattern.candidates()).stream()
                .map(row -> Entity.node(row.get(0).asLong()))
                .gather(Gatherers.windowFixed(10 * Limits.BATCH_COUNT))
                .forEachOrdered(action));
    }

    private void find(String statement, List<?> ids, Consumer<List<Match>> action) {
        if (ids.isEmpty()) {
            return;
        }
        Map<String, @Nullable Object> parameters = pattern.parameters();
        parameters.put(StandingPattern.IDS, ids);
        String text = graph.get().prepare(statement).text();
        read(transaction -> {
            var values = new QuineValues(transaction);
            transaction.run(text, Collections.unmodifiableMap(parameters)).stream()
                    .map(row -> toMatch(row, values))
                    .gather(Gatherers.windowFixed(Limits.BATCH_COUNT))
                    .forEachOrdered(action);
        });
    }

    private void read(Consumer<Transaction> work) {
        try {
            graph.get().transaction(AccessMode.READ, transaction -> {
                work.accept(transaction);
                return true;
            });
        } catch (Failure.BadData e) {
            // Neo4j's reads take no locks, so another transaction may delete what this one has just come to.
            throw e.code().endsWith(".EntityNotFound") ? new Failure.Conflict(e) : e;
        }
    }

    private Match toMatch(Record row, QuineValues values) {
        List<Long> entities = Stream.concat(
                        row.get(0).asList(Value::asLong).stream().map(Entity::node),
                        row.get(1).asList(Value::asLong).stream().map(Entity::relationship))
                .toList();
        var data = new LinkedHashMap<String, @Nullable Object>();
        for (String column : pattern.columns()) {
            data.put(column, row.get(2).get(data.size()).asObject());
        }
        String key = identity(entities).stream().map(String::valueOf).collect(Collectors.joining(",", keyPrefix, ""));
        return new Match(key, entities, values.toJson(data));
    }
}
