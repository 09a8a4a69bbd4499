apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-kafka-sink
  labels:
    camel.apache.org/kamelet.type: sink
spec:
  definition:
    title: To Kafka
    description: Sends a batch in order, and waits until Kafka has it.
    type: object
    required: [topic]
    properties:
      topic:
        title: Topic
        description: A missing one is created.
        type: string
      connection:
        title: Connection
        description: The name in the fuze.connections settings.
        type: string
  template:
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: "fuze-kafka:{{topic}}"
            parameters:
              connection: "{{?connection}}"
