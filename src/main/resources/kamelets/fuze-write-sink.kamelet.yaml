apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-write-sink
  labels:
    camel.apache.org/kamelet.type: sink
spec:
  definition:
    title: Requests to Neo4j
    description: Runs each message as a Writer request, once.
    type: object
    required: [policy]
    properties:
      policy:
        title: Name
        description: The name under which marks and quarantine are kept. Give each use its own.
        type: string
  template:
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: "fuze:write"
            parameters:
              policy: "RAW({{policy}})"
