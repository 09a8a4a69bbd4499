package dev.fuze.cypher;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What can be known of a statement without running it. Text that does not parse is assumed to do anything. */
public final class Query {
    private static final TextCache<Query> ANALYSED = new TextCache<>();

    private final String text;
    private final Effects effects;
    private final Map<String, Paths> reads;

    /** What is read of a parameter that the text does not name. */
    private final Paths unnamed;

    private final Map<Fusion.Form, FusedQuery> fused;

    private Query(
            String text, Effects effects, Map<String, Paths> reads, Paths unnamed, Map<Fusion.Form, FusedQuery> fused) {
        this.text = text;
        this.effects = effects;
        this.reads = Map.copyOf(reads);
        this.unnamed = unnamed;
        this.fused = fused;
    }

    /** Analyses text that {@link Cypher#rewrite} has prepared for its server. */
    public static Query analyse(String text) {
        return ANALYSED.get(
                text,
                Query.class,
                () -> Statement.tryParse(text)
                        .map(Query::analyse)
                        .orElseGet(() -> new Query(text, Effects.UNKNOWN, Map.of(), Paths.WHOLE, Map.of())));
    }

    private static Query analyse(Statement statement) {
        var variables = new Variables(statement, Set.of());
        var kinds = new Kinds(variables, Map.of());
        Effects effects = Effects.of(statement, kinds);
        // A CALL without parentheses takes its arguments from parameters.
        boolean hidesParameters = statement.root().find("callClause").stream().anyMatch(call -> !call.has("LPAREN"));
        return new Query(
                statement.text(),
                effects,
                ParameterReads.of(statement, variables),
                hidesParameters ? Paths.WHOLE : Paths.NOTHING,
                Fusibility.holds(statement, effects, kinds) ? Fusion.forms(statement, variables) : Map.of());
    }

    public String text() {
        return text;
    }

    public Set<String> parameters() {
        return reads.keySet();
    }

    /** The lower-cased names of the procedures that it calls. */
    public Set<String> procedures() {
        return effects.procedures();
    }

    /** Whether it has an updating clause or command. What its {@link #procedures} do is not counted. */
    public boolean writes() {
        return effects.writes();
    }

    /** False only if it is certain to read nothing but its parameters. */
    public boolean readsGraph() {
        return effects.readsGraph();
    }

    /** Whether it commits by itself, and so must run as an auto-commit query. */
    public boolean needsOwnTransaction() {
        return effects.needsOwnTransaction();
    }

    /** Whether it is a schema or administration command, which cannot share a transaction with a write. */
    public boolean isCommand() {
        return effects.isCommand();
    }

    /** Whether it has the same outcome in a transaction with other statements as in its own. */
    public boolean mayShareCommit() {
        return effects.mayShareCommit();
    }

    /** One statement that equals running this one many times in order, if that is certain on this server. */
    public Optional<FusedQuery> fuse(ServerVersion server) {
        return Fusion.Form.on(server, writes()).map(fused::get);
    }

    /** The parts of the parameter that it can read; leaving out the rest changes no result. */
    public Paths reads(String parameter) {
        return reads.getOrDefault(parameter, unnamed);
    }
}
