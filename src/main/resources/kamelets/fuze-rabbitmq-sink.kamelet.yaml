apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-rabbitmq-sink
  labels:
    camel.apache.org/kamelet.type: sink
spec:
  definition:
    title: To RabbitMQ
    description: Publishes a batch, and fails if a message reaches no queue.
    type: object
    required: [exchange, routingKey]
    properties:
      exchange:
        title: Exchange
        description: A missing one is declared.
        type: string
      routingKey:
        title: Routing key
        description: Messages are published with it.
        type: string
      queue:
        title: Queue
        description: A queue to declare and bind.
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
            uri: "fuze-rabbitmq:{{exchange}}"
            parameters:
              routingKey: "RAW({{routingKey}})"
              queue: "{{?queue}}"
              connection: "{{?connection}}"
