package dev.fuze.devstack;

import java.io.IOException;
import java.nio.file.Path;

/** ElasticMQ, keeping its queues and messages on disk. */
public final class SqsServer extends AwsServer {
    private static final String CONFIG = "elasticmq.conf";

    private final String secretKey;

    /** ElasticMQ accepts any key, so it takes the one of the S3 server that shares its connection. */
    public SqsServer(Path dir, Jit jit, String secretKey) {
        super(dir, jit);
        this.secretKey = secretKey;
    }

    @Override
    public String secretKey() {
        return secretKey;
    }

    @Override
    void boot() throws IOException, InterruptedException {
        var jars = MavenJars.resolve("org.elasticmq:elasticmq-server_2.13:1.7.1");
        PrivateFiles.write(dir.resolve(CONFIG), """
                include classpath("application.conf")
                node-address { host = "%1$s", port = %2$d }
                rest-sqs { bind-hostname = "%1$s", bind-port = %2$d }
                aws.region = "%3$s"
                messages-storage { enabled = true, uri = "jdbc:h2:./data/messages;WRITE_DELAY=0" }
                """.formatted(Ports.HOST, port(), region()));
        launch(jit.java(jars, "-Xmx512m", "-Dconfig.file=" + CONFIG, "org.elasticmq.server.Main"))
                .awaitOutput("=== ElasticMQ server");
    }
}
