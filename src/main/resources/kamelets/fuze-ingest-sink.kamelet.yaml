apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-ingest-sink
  labels:
    camel.apache.org/kamelet.type: sink
spec:
  definition:
    title: Records to Neo4j
    description: Writes each JSON record to the default database once.
    type: object
    required: [query]
    properties:
      query:
        title: Cypher
        description: The record is the parameter that.
        type: string
  template:
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: "fuze:ingest"
            parameters:
              query: "RAW({{query}})"
