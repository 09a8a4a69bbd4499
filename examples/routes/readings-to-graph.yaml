# JSON records from Kafka, such as {"sensor": "s-1", "celsius": 31.5}, each written to the graph once.
- route:
    id: readings-to-graph
    from:
      uri: kamelet:fuze-kafka-source
      parameters:
        topic: readings
        groupId: readings-to-graph
      steps:
        - to:
            uri: kamelet:fuze-ingest-sink
            parameters:
              query: "MERGE (s:Sensor {id: $that.sensor}) SET s.celsius = $that.celsius, s.readings = coalesce(s.readings, 0) + 1"
