apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-sqs-source
  labels:
    camel.apache.org/kamelet.type: source
spec:
  definition:
    title: SQS batches
    description: Batches from an SQS queue, deleted once the route has ended.
    type: object
    required: [queue]
    properties:
      queue:
        title: Queue
        description: A missing one is created.
        type: string
      bucket:
        title: Bucket
        description: Holds the bodies that SQS cannot carry.
        type: string
      connection:
        title: Connection
        description: The name in the fuze.connections settings.
        type: string
  template:
    from:
      uri: "fuze-sqs:{{queue}}"
      parameters:
        bucket: "{{?bucket}}"
        connection: "{{?connection}}"
      steps:
        - to: kamelet:sink
