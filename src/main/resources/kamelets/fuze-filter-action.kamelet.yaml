apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-filter-action
  labels:
    camel.apache.org/kamelet.type: action
spec:
  definition:
    title: Cypher filter
    description: Runs a rule on each message, and gives a batch of the rows.
    type: object
    required: [cypher]
    properties:
      cypher:
        title: Cypher
        description: The message is txData.
        type: string
      resultKey:
        title: Result key
        description: The column that is sent alone.
        type: string
  template:
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: "fuze:filter"
            parameters:
              cypher: "RAW({{cypher}})"
              resultKey: "{{?resultKey}}"
