apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-rabbitmq-source
  labels:
    camel.apache.org/kamelet.type: source
spec:
  definition:
    title: RabbitMQ batches
    description: Batches from a RabbitMQ queue, acknowledged once the route has ended.
    type: object
    required: [queue]
    properties:
      queue:
        title: Queue
        description: A missing one is created.
        type: string
      connection:
        title: Connection
        description: The name in the fuze.connections settings.
        type: string
  template:
    from:
      uri: "fuze-rabbitmq:amq.default"
      parameters:
        queue: "RAW({{queue}})"
        connection: "{{?connection}}"
      steps:
        - to: kamelet:sink
