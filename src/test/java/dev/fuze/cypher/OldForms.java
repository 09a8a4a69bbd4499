package dev.fuze.cypher;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cypher 3 statements, each with its text for Neo4j 5.26. They run on the graph that {@link #GRAPH} creates. */
final class OldForms {
    static final String GRAPH = """
            CREATE (a:Port {name: 'Oslo', zone: 1, berths: 4}), (b:Port {name: 'Bergen', zone: 1, berths: 1}),
                   (c:Port {name: 'Turku', zone: 2}), (a)-[:FERRY {hours: 9}]->(b), (b)-[:CARGO]->(c)""";

    static final Map<String, Object> PARAMETERS = Map.of(
            "name", "Oslo", "names", List.of("Oslo", "Turku"), "flag", false, "0", 1, "props", Map.of("zone", 7));

    /** Pairs of lines: old, then new. */
    private static final String PAIRS = """
            MATCH (p:Port {name: {name}}) RETURN p.zone
            MATCH (p:Port {name: $name}) RETURN p.zone
            UNWIND{ names }AS n WITH n WHERE n STARTS WITH {`name`} RETURN {name: {name}} AS m SKIP 0 LIMIT {0}
            UNWIND $names AS n WITH n WHERE n STARTS WITH $`name` RETURN {name: $name} AS m SKIP 0 LIMIT $0
            RETURN NOT {flag} AS yes
            RETURN NOT $flag AS yes
            RETURN collect(DISTINCT {name}) AS all
            RETURN collect(DISTINCT $name) AS all
            WITH {name} AS name MATCH (p:Port {name: name}) RETURN p {name} AS m, '{name} $id' AS s // {name}
            WITH $name AS name MATCH (p:Port {name: name}) RETURN p {name} AS m, '{name} $id' AS s // {name}
            CREATE (p:Port {props}), (q {props})-[r:FERRY {props}]->(p) RETURN p.zone + q.zone + r.zone AS z
            CREATE (p:Port $props), (q $props)-[r:FERRY $props]->(p) RETURN p.zone + q.zone + r.zone AS z
            RETURN {name}, toInt('4');
            RETURN $name AS `{name}`, toInteger('4') AS `toInt('4')`;
            MATCH (p:Port) WHERE NOT EXISTS (p.berths) RETURN p.name
            MATCH (p:Port) WHERE p.berths IS NULL RETURN p.name
            MATCH (p:Port) WHERE exists(p.berths) AND exists((p)-[:FERRY]->()) RETURN p.name
            MATCH (p:Port) WHERE p.berths IS NOT NULL AND exists((p)-[:FERRY]->()) RETURN p.name
            MATCH (p:Port) RETURN exists(p['berths']) = true AS has
            MATCH (p:Port) RETURN (p['berths'] IS NOT NULL) = true AS has
            RETURN filter(n IN extract(m IN {names} | m + ')')WHERE n <> 'Oslo)')[0] AS n
            RETURN [n IN [m IN $names | m + ')']WHERE n <> 'Oslo)'][0] AS n
            MATCH (p:Port) WITH p.name AS n RETURN length(n) + length({names}) AS l
            MATCH (p:Port) WITH p.name AS n RETURN size(n) + size($names) AS l
            MATCH p = (:Port)-[*]->() RETURN length(p) AS a, length(rels(p)) AS c
            MATCH p = (:Port)-[*]->() RETURN length(p) AS a, size(relationships(p)) AS c
            MATCH (:Port)-[r:FERRY|:CARGO]->() RETURN type(r) AS t
            MATCH (:Port)-[r:FERRY|CARGO]->() RETURN type(r) AS t
            CYPHER planner=rule RETURN 017 AS n
            RETURN 0o17 AS n
            MATCH (p:Port) RETURN p.name, size((p)--()) AS degree
            MATCH (p:Port) RETURN p.name, COUNT { (p)--() } AS degree
            MATCH (p:Port) UNWIND (p)-->() AS route RETURN length(route) AS l
            MATCH (p:Port) UNWIND [_fuze0 = (p)-->() | _fuze0] AS route RETURN length(route) AS l
            MATCH (p:Port) WITH p, [z IN [1] WHERE z = p.zone] AS near WHERE near RETURN p.name
            MATCH (p:Port) WITH p, [z IN [1] WHERE z = p.zone] AS near WHERE NOT isEmpty(near) RETURN p.name
            RETURN distance(point({x: 0, y: 0}), point({x: 3, y: 4})) AS d
            RETURN point.distance(point({x: 0, y: 0}), point({x: 3, y: 4})) AS d
            MATCH (p:Port) WITH DISTINCT {n: count(*), zone: p.zone} AS r RETURN r
            MATCH (p:Port) WITH count(*) AS _fuze0, p.zone AS _fuze1 WITH DISTINCT {n: _fuze0, zone: _fuze1} AS r RETURN r
            MATCH (p:Port) RETURN p.zone * 0 + 1 + count(*) AS n
            MATCH (p:Port) WITH p.zone * 0 + 1 AS _fuze0, count(*) AS _fuze1 RETURN _fuze0   + _fuze1 AS n
            MATCH (p:Port)--(q) RETURN p {.name, links: count(q)} AS m
            MATCH (p:Port)--(q) WITH p, count(q) AS _fuze0 RETURN p {.name, links: _fuze0} AS m
            MATCH (p:Port) RETURN p.name, p.zone + count(*) AS n ORDER BY p.name LIMIT 1
            MATCH (p:Port) WITH p.name AS _fuze0, p.zone AS _fuze1, count(*) AS _fuze2 \
            RETURN _fuze0 AS `p.name`, _fuze1 + _fuze2 AS n ORDER BY `p.name` LIMIT 1
            """;

    private OldForms() {}

    static Map<String, String> all() {
        List<String> lines = PAIRS.lines().toList();
        Map<String, String> forms = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i += 2) {
            forms.put(lines.get(i), lines.get(i + 1));
        }
        return forms;
    }
}
