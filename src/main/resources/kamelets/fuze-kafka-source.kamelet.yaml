apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-kafka-source
  labels:
    camel.apache.org/kamelet.type: source
spec:
  definition:
    title: Kafka batches
    description: Batches from a Kafka topic, committed once the route has ended.
    type: object
    required: [topic, groupId]
    properties:
      topic:
        title: Topic
        description: A missing one is created.
        type: string
      groupId:
        title: Group
        description: The consumer group.
        type: string
      connection:
        title: Connection
        description: The name in the fuze.connections settings.
        type: string
  template:
    from:
      uri: "fuze-kafka:{{topic}}"
      parameters:
        groupId: "RAW({{groupId}})"
        connection: "{{?connection}}"
      steps:
        - to: kamelet:sink
