package dev.fuze.devstack;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How to reach a stack: as Fuze's settings, and as JSON for people and scripts. */
record Directions(Path data, int port, String token, List<Server> servers) {
    Map<String, Object> properties() {
        var settings = new HashMap<String, Object>();
        settings.put("fuze.host", Ports.HOST);
        settings.put("fuze.port", port);
        settings.put("fuze.token", token);
        settings.put("fuze.data", data);
        for (Server server : servers) {
            switch (server) {
                case Neo4jServer neo4j -> {
                    // The first database is the default.
                    settings.putIfAbsent("fuze.neo4j.uri", neo4j.boltUri());
                    settings.putIfAbsent("fuze.neo4j.username", neo4j.username());
                    settings.putIfAbsent("fuze.neo4j.password", neo4j.password());
                }
                case KafkaServer kafka -> settings.put("fuze.connections.kafka.brokers", kafka.bootstrapServers());
                case RabbitMqServer rabbit -> settings.put("fuze.connections.rabbitmq.uri", rabbit.uri());
                case SqsServer sqs -> {
                    settings.put("fuze.connections.sqs.endpoint", sqs.endpoint());
                    settings.put("fuze.connections.sqs.accessKey", sqs.accessKey());
                    settings.put("fuze.connections.sqs.secretKey", sqs.secretKey());
                    settings.put("fuze.connections.sqs.region", sqs.region());
                }
                case S3Server s3 -> settings.put("fuze.connections.sqs.s3Endpoint", s3.endpoint());
            }
        }
        return settings;
    }

    String json() {
        var json = JsonNodeFactory.instance
                .objectNode()
                .put("url", "http://" + Ports.HOST + ":" + port)
                .put("token", token);
        var databases = json.putArray("databases");
        for (Server server : servers) {
            switch (server) {
                case Neo4jServer neo4j ->
                    databases
                            .addObject()
                            .put("uri", neo4j.boltUri())
                            .put("http", neo4j.httpUri())
                            .put("username", neo4j.username())
                            .put("password", neo4j.password());
                case KafkaServer kafka -> json.put("kafka", kafka.bootstrapServers());
                case RabbitMqServer rabbit -> json.put("rabbitmq", rabbit.uri());
                case AwsServer aws -> json.put(aws.name(), aws.endpoint());
            }
        }
        var pids = json.putObject("pids");
        servers.forEach(server -> pids.put(server.name(), server.pid()));
        return json.toPrettyString() + "\n";
    }
}
