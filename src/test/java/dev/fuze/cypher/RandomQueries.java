package dev.fuze.cypher;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Queries whose outcome does not depend on the order of a scan. Each step takes and gives a variable {@code v}. */
final class RandomQueries {
    static final String GRAPH = """
            CREATE (:Cell {k: 0, n: 1})-[:NEXT]->(:Cell {k: 1, n: 2})-[:NEXT]->(:Cell {k: 2, n: 3})""";

    private static final List<String> SOURCES = lines("""
            WITH $a AS v
            UNWIND $list AS v
            WITH $doc AS d WITH d.inner AS i, d UNWIND i.items AS v
            WITH $doc.byKey AS m UNWIND [k IN keys(m) WHERE m[k] >= 1] AS key WITH m[key] AS v
            MATCH (c:Cell) WHERE c.k >= $a WITH c.n AS v
            MATCH (c:Cell) WITH count(c) AS v
            MATCH (c:Cell {k: $a}) WITH c.n AS v
            MATCH (:Cell {k: $a}) (()-[:NEXT]->(o WHERE o.n > $b))+ (c) WITH c.k AS v
            MATCH (c:Cell {k: $a}) WITH count(c) AS v
            MERGE (c:Cell {k: $a}) ON CREATE SET c.n = $b ON MATCH SET c.n = c.n + 1 WITH c.n AS v
            CREATE (c:Cell {k: $a, n: $b}) WITH c.k AS v""");

    private static final List<String> STEPS = lines("""
            WITH v WHERE v <> $a
            WITH DISTINCT v % 2 AS v
            WITH count(v) AS v
            WITH sum(v + $doc.inner.n) AS v
            WITH sum(v) + $b AS v
            WITH v % 2 AS odd, count(*) * $a AS v ORDER BY v % 2, v LIMIT 1 WITH v
            WITH count(v) AS v WHERE v <> $b
            WITH v, count(*) AS n ORDER BY n * $a, v LIMIT 2 WITH v + n AS v
            WITH DISTINCT v ORDER BY v * ($a - 2), v LIMIT 2
            WITH v + COUNT { MATCH (c:Cell {k: $a}) WITH count(c) AS n WHERE n < $b RETURN n } AS v
            WITH v, COLLECT { MATCH (c:Cell) WITH DISTINCT c.k AS k WHERE k > $a RETURN k ORDER BY k } AS ks WITH v + size(ks) AS v
            WITH v CALL (*) { MATCH (c:Cell {k: v}) WITH count(c) AS n RETURN n + $b AS found } WITH found AS v
            WITH v CALL () { MATCH (c:Cell {k: $b}) RETURN count(c) + $a AS found } WITH v + found AS v
            WITH v OPTIONAL CALL (v) { MATCH (c:Cell {k: v + $b}) RETURN c.k AS k } WITH coalesce(k, $a) AS v
            WITH v CALL { WITH v RETURN v AS w UNION RETURN 1 AS w } WITH w AS v
            WITH v CALL (v) { CREATE (:Cell {k: v, n: $a}) } WITH *
            WITH v OPTIONAL MATCH (c:Cell {k: $b}) WITH count(DISTINCT c) AS v
            WITH v MATCH (c:Cell {k: 0}), (o:Cell {k: $a}) WHERE c <> o MATCH p = shortestPath((c)-[*]->(o)) WITH length(p) AS v
            WITH v MATCH (c:Cell) WHERE c.k = $a OR c.n IN $list WITH c.k AS v
            WITH v WHERE EXISTS { (:Cell {k: $a})-[:NEXT*]->(:Cell {k: v}) } OR v = $b
            WITH v + size([(c:Cell {k: $a})--(o) WHERE o.k > $b | o.k]) AS v
            WITH $a AS key, count(*) AS v
            WITH v ORDER BY v * ($a - 2) DESC, v LIMIT 2
            WITH 6 / (v + $b) AS v
            WITH collect(v) AS vs UNWIND vs + $list AS v
            WITH v, rand() AS r WITH count(DISTINCT r) AS v
            WITH v OPTIONAL MATCH (c:Cell {k: v})-[:NEXT]->(o) WHERE o.n > $b WITH coalesce(o.n, 0) AS v
            WITH v + COUNT { (c:Cell) WHERE c.k > $a } AS v
            WITH v CALL (v) { MATCH (c:Cell) WHERE c.k < v + $b RETURN count(c) AS found } WITH found AS v
            WITH v MERGE (c:Cell {k: v % 4}) ON CREATE SET c.n = 0 WITH v
            WITH v MATCH (c:Cell {k: v}) SET c.n = $b WITH v
            WITH v FOREACH (x IN $list | CREATE (:Cell {k: x, n: 1})) WITH v
            WITH v OPTIONAL MATCH (c:Cell {k: $b}) DETACH DELETE c WITH v
            WITH v OPTIONAL MATCH (:Cell {k: v})-[r:NEXT]->() DELETE r WITH v""");

    private static final List<String> ENDS = lines("""
            RETURN v
            RETURN v * 2, $doc.inner.n, (v)
            WITH v MATCH (c:Cell {k: v}) SET c:Seen REMOVE c.p0 RETURN c:Seen, size(labels(c)), [(c)-->(o) | o.k] = []
            RETURN v ORDER BY v DESC
            RETURN DISTINCT {v: v, a: $a} AS `a ``map```
            RETURN count( * ), max(v + $a), {n: count(v), a: $a}
            RETURN $a, count(*)
            WITH v MATCH (c:Cell {k: v}) RETURN c {.*}, properties(c), c:Seen, size(labels(c)), keys(c) = []
            WITH v MERGE (c:Cell {k: $a}) SET c += $props RETURN c {.*}, properties(c), c.n
            WITH v CREATE (:Cell {k: v, n: $b})
            WITH v MERGE (c:Cell {k: $a}) MERGE (o:Cell {k: $b}) MERGE (c)-[:NEXT]->(o)
            WITH v MATCH (c:Cell {k: $a}) SET c += $props""");

    private RandomQueries() {}

    static String next(Random random) {
        var text = new StringBuilder(pick(SOURCES, random));
        for (int steps = random.nextInt(3); steps > 0; steps--) {
            text.append(' ').append(pick(STEPS, random));
        }
        return text + " " + pick(ENDS, random);
    }

    /** Now and then it has a wrong type or lacks a parameter. */
    static Map<String, Object> message(Random random) {
        Map<String, Object> message = new HashMap<>(Map.of("a", random.nextInt(4), "b", random.nextInt(3)));
        message.put("list", numbers(random));
        message.put("props", Map.of("n", random.nextInt(9), "p" + random.nextInt(2), "x"));
        Object inner = random.nextInt(20) == 0 ? 5 : Map.of("items", numbers(random), "n", random.nextInt(3), "x", 1);
        message.put("doc", Map.of("inner", inner, "byKey", Map.of("p", random.nextInt(3), "q", 2), "unread", "y"));
        if (random.nextInt(40) == 0) {
            message.remove("b");
        }
        return message;
    }

    private static List<Integer> numbers(Random random) {
        return random.ints(random.nextInt(4), 0, 4).boxed().toList();
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> lines(String text) {
        return text.lines().toList();
    }
}
