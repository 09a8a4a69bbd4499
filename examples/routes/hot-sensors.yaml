# Changes in the graph, through a rule, to Kafka. While this route is stopped, they wait in the database.
- route:
    id: hot-sensors
    from:
      uri: fuze:changes
      parameters:
        feed: hot-sensors
        uidKeys: id
      steps:
        - to:
            uri: fuze:filter
            parameters:
              cypher: >-
                WITH txData.assignedNodeProperties.byLabel.Sensor AS sensors
                UNWIND keys(sensors) AS uid
                UNWIND [change IN sensors[uid] WHERE change.key = 'celsius' AND change.value > 30] AS change
                RETURN split(uid, '`')[5] AS sensor, change.value * 9 / 5 + 32 AS fahrenheit
        - to: fuze-kafka:hot-sensors
        # A batch becomes ordinary messages for Camel's own components.
        - split:
            simple: ${body.texts}
            stopOnException: true
            steps:
              - log: "Too hot: ${body}"
