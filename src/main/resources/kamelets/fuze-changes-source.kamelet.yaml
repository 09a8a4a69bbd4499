apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-changes-source
  labels:
    camel.apache.org/kamelet.type: source
spec:
  definition:
    title: Neo4j changes
    description: The txData of each transaction of the default database.
    type: object
    required: [feed]
    properties:
      feed:
        title: Feed
        description: Names this reader and its place in the changes.
        type: string
      uidKeys:
        title: Uid keys
        description: The properties that identify an entity, with commas between.
        type: string
  template:
    from:
      uri: "fuze:changes"
      parameters:
        feed: "RAW({{feed}})"
        uidKeys: "{{?uidKeys}}"
      steps:
        - to: kamelet:sink
