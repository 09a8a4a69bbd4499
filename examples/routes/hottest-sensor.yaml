# Camel's own camel-neo4j, with fixed Cypher. In Camel 4.17.0 its operations that take property names are open to Cypher
# injection (CVE-2026-46591), and it has no parameters. So this route uses none of those, and puts no data into its query.
- route:
    id: hottest-sensor
    from:
      uri: timer:hottest-sensor
      parameters:
        period: 2000
      steps:
        - setHeader:
            name: CamelNeo4jOperation
            constant: RETRIEVE_NODES_AND_UPDATE_WITH_CYPHER_QUERY
        - setBody:
            constant: MATCH (s:Sensor) RETURN s ORDER BY s.celsius DESC LIMIT 1
        - to:
            uri: neo4j:neo4j
            parameters:
              databaseUrl: "{{fuze.neo4j.uri}}"
              username: "{{fuze.neo4j.username}}"
              password: "RAW({{fuze.neo4j.password}})"
        - log: "The hottest sensor: ${body}"
