package dev.fuze.devstack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A one-node Kafka cluster that creates topics on first use. */
public final class KafkaServer extends Server {
    private static final String CONFIG = "server.properties";

    private final Jit jit;

    public KafkaServer(Path dir, Jit jit) {
        super(dir);
        this.jit = jit;
    }

    public String bootstrapServers() {
        return Ports.HOST + ":" + remembered.port("broker");
    }

    @Override
    void boot() throws IOException, InterruptedException {
        var jars = MavenJars.resolve(
                "org.apache.kafka:kafka_2.13:4.4.0", "org.slf4j:slf4j-api:2.0.20", "org.slf4j:slf4j-simple:2.0.20");
        PrivateFiles.write(dir.resolve(CONFIG), """
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@%2$s
                controller.listener.names=CONTROLLER
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                advertised.listeners=PLAINTEXT://%1$s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
                log.dirs=data
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                share.coordinator.state.topic.replication.factor=1
                share.coordinator.state.topic.min.isr=1
                group.initial.rebalance.delay.ms=0
                log.cleaner.dedupe.buffer.size=2097152
                # After a kill, the new broker waits for the session of the old one to expire.
                broker.session.timeout.ms=3000
                broker.heartbeat.interval.ms=500
                """.formatted(
                        bootstrapServers(), Ports.HOST + ":" + remembered.port("controller")));
        if (!Files.exists(dir.resolve("data/meta.properties"))) {
            String clusterId = remembered.secret("cluster").substring(0, 21) + "A"; // 16 bytes in Base64
            launch(Jit.C1.java(jars, "kafka.tools.StorageTool", "format", "-t", clusterId, "-c", CONFIG))
                    .awaitSuccess();
        }
        launch(jit.java(jars, "-Xmx1g", "-Dorg.slf4j.simpleLogger.showDateTime=true", "kafka.Kafka", CONFIG))
                .awaitOutput("Kafka Server started");
    }
}
