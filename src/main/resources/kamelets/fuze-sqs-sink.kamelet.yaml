apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: fuze-sqs-sink
  labels:
    camel.apache.org/kamelet.type: sink
spec:
  definition:
    title: To SQS
    description: Sends a batch, and checks every entry.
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
      uri: kamelet:source
      steps:
        - to:
            uri: "fuze-sqs:{{queue}}"
            parameters:
              bucket: "{{?bucket}}"
              connection: "{{?connection}}"
