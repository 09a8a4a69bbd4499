package dev.fuze.cypher;

import static dev.fuze.change.QuineIds.LABEL;
import static dev.fuze.change.QuineIds.PROPERTY;

import dev.fuze.cypher.Pins.Pin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints a MATCH in which every id has a node. A pinned node that the pattern asks nothing of is merged, and labelled
 * as new, so that the end of the transaction can remove it again if it stayed empty.
 */
final class PinnedMatch {

    /** A node with no Quine id goes by Neo4j's number. */
    private static final String ANY_ID = "'[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9]{1,18}'";

    private final QuineDialect dialect;
    private final Syntax clause;
    private final Pins pins;
    private final List<Syntax> patterns;
    private final List<String> printedPatterns = new ArrayList<>();
    private final List<String> scanFilters = new ArrayList<>();
    private final StringJoiner out = new StringJoiner(" ");

    private PinnedMatch(Syntax clause, QuineDialect dialect) {
        this.dialect = dialect;
        this.clause = clause;
        this.pins = new Pins(clause, dialect.variables);
        this.patterns = clause.get("patternList").all("pattern");
    }

    static String print(Syntax clause, QuineDialect dialect) {
        var match = new PinnedMatch(clause, dialect);
        boolean isNested = clause.isInside("existsExpression", "countExpression", "collectExpression");
        if (isNested || clause.has("OPTIONAL") || match.pins.rounds.isEmpty()) {
            return match.inPlace(!isNested);
        }
        return match.inSteps();
    }

    private String inSteps() {
        addPatterns(true);
        if (!pins.guards.isEmpty()) {
            out.add(with(List.of()) + where(conditions(pins.guards)));
        }
        List<String> filters = conditions(pins.filters);
        filters.addAll(scanFilters);
        for (List<Pin> round : pins.rounds) {
            lookUp(round, filters.isEmpty() && printedPatterns.isEmpty() && round.equals(pins.rounds.getLast()));
        }
        return out + " WITH *" + (printedPatterns.isEmpty() ? "" : " " + match()) + where(filters);
    }

    /** @param lastToFilter whether each row that gets past this round reaches the next clause */
    private void lookUp(List<Pin> round, boolean lastToFilter) {
        List<String> ids = round.stream().map(_ -> dialect.freshNames.get()).toList();
        out.add(with(IntStream.range(0, ids.size())
                .mapToObj(i -> id(round.get(i)) + " AS " + ids.get(i))
                .toList()));
        dialect.noteNullIds(ids, round).ifPresent(out::add);
        out.add("WITH *" + where(ids.stream().map(id -> id + " IS NOT NULL").toList()));
        boolean keepsRows = lastToFilter && round.stream().allMatch(this::isUuid);
        for (int i = 0; i < ids.size(); i++) {
            Pin pin = round.get(i);
            String node = pin.node().text();
            String lookup = mustExist(pin)
                    ? "WITH * MATCH %s USING INDEX %s:%s(%s)".formatted(byId(node, ids.get(i)), node, LABEL, PROPERTY)
                    : merge(node, ids.get(i), keepsRows && isWrittenNext(pin));
            out.add(isUuid(pin) ? lookup : """
                    WITH * CALL { WITH %1$s WITH * WHERE size(%1$s) = 36 %3$s RETURN %2$s UNION ALL \
                    WITH %1$s MATCH (%2$s) WHERE id(%2$s) = toIntegerOrNull(%1$s) RETURN %2$s }""".formatted(ids.get(i), node, lookup));
        }
    }

    /** Where rows may not be dropped, or nothing may be written, a pin stays a condition. */
    private String inPlace(boolean mayWrite) {
        addPatterns(false);
        if (pins.rounds.isEmpty() && scanFilters.isEmpty()) {
            return dialect.printParts(clause);
        }
        List<String> conditions = conditions(pins.guards);
        for (Pin pin : pins.rounds.stream().flatMap(List::stream).toList()) {
            String node = pin.node().text();
            String id = id(pin);
            String byUuid = "%1$s:%2$s AND %1$s.%3$s = %4$s".formatted(node, LABEL, PROPERTY, id);
            conditions.add(isUuid(pin) ? byUuid : "(%s OR id(%s) = toIntegerOrNull(%s))".formatted(byUuid, node, id));
            if (mayWrite && !mustExist(pin) && pins.rounds.getFirst().contains(pin)) {
                String each = dialect.freshNames.get();
                out.add("FOREACH (%1$s IN [%1$s IN [%2$s] WHERE size(%1$s) = 36] | %3$s) WITH *"
                        .formatted(each, id, merge(dialect.freshNames.get(), each, false)));
            }
        }
        conditions.addAll(conditions(pins.filters));
        conditions.addAll(scanFilters);
        return out.add(match() + where(conditions)).toString();
    }

    private void addPatterns(boolean withoutPinned) {
        for (Syntax pattern : patterns) {
            if (!Patterns.isBare(pattern)) {
                printedPatterns.add(dialect.print(pattern));
                continue;
            }
            Optional<Syntax> name = Patterns.name(Patterns.chain(pattern).getFirst());
            String node = name.map(Syntax::text).orElseGet(dialect.freshNames);
            boolean isPinned = name.filter(pins::pins).isPresent();
            if (!isPinned || !withoutPinned) {
                printedPatterns.add("(" + node + ")");
            }
            if (!isPinned && name.map(pins::declares).orElse(true)) {
                scanFilters.add(
                        "none(_fuzeEach IN labels(%1$s) WHERE _fuzeEach STARTS WITH '_Fuze') AND NOT (%1$s:%2$s AND %3$s)"
                                .formatted(node, LABEL, QuineQuery.isEmpty(node)));
            }
        }
    }

    private String match() {
        return clause.children.stream()
                .filter(part -> !part.is("whereClause"))
                .map(part -> part.is("patternList") ? String.join(", ", printedPatterns) : dialect.print(part))
                .collect(Collectors.joining(" "));
    }

    private String id(Pin pin) {
        String id = dialect.print(pin.id());
        return isUuid(pin)
                ? id
                : "[_fuzeEach IN [toLower(toStringOrNull(%s))] WHERE _fuzeEach =~ %s][0]".formatted(id, ANY_ID);
    }

    private boolean isUuid(Pin pin) {
        return dialect.computations.isIdFrom(pin.id());
    }

    /** A label, a property or an edge in the pattern rules out a node that was never written. */
    private boolean mustExist(Pin pin) {
        return patterns.stream().anyMatch(pattern -> !Patterns.isBare(pattern) && hasNode(pattern, pin));
    }

    /** Whether the clauses right after the MATCH give the node a label or an edge, so that it cannot stay empty. */
    private boolean isWrittenNext(Pin pin) {
        List<Syntax> clauses = clause.parent().children;
        return clauses.stream()
                .skip(clauses.indexOf(clause) + 1L)
                .takeWhile(next -> next.is("setClause", "createClause"))
                .flatMap(next -> (next.is("setClause") ? next : next.last()).children.stream())
                .anyMatch(part -> part.is("pattern")
                        ? Patterns.chain(part).size() > 1 && hasNode(part, pin)
                        : part.has("nodeLabels") && part.first().value.equals(pin.node().value));
    }

    private static boolean hasNode(Syntax pattern, Pin pin) {
        return pattern.find("nodePattern").stream()
                .filter(node -> Patterns.owner(node).equals(Patterns.owner(pattern)))
                .flatMap(node -> Patterns.name(node).stream())
                .anyMatch(name -> name.value.equals(pin.node().value));
    }

    private String merge(String node, String id, boolean surelyWritten) {
        dialect.mayLeaveEmptyNodes |= !surelyWritten;
        return "MERGE " + byId(node, id) + (surelyWritten ? "" : " ON CREATE SET " + node + ":" + QuineQuery.NEW);
    }

    private static String byId(String node, String id) {
        return "(%s:%s {%s: %s})".formatted(node, LABEL, PROPERTY, id);
    }

    /** At the start of a subquery, a star would import variables. */
    private String with(List<String> items) {
        boolean isFirst = out.length() == 0 && clause.parent().first().equals(clause);
        if (isFirst) {
            return "WITH " + (items.isEmpty() ? "1 AS " + dialect.freshNames.get() : String.join(", ", items));
        }
        return Stream.concat(Stream.of("WITH *"), items.stream()).collect(Collectors.joining(", "));
    }

    private List<String> conditions(List<Syntax> conjuncts) {
        return conjuncts.stream()
                .map(each -> "(" + dialect.print(each) + ")")
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String where(List<String> conditions) {
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }
}
