package dev.fuze.devstack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** S3Proxy, keeping its objects as files. Clients must use path-style addresses. */
public final class S3Server extends AwsServer {
    private static final String CONFIG = "s3proxy.properties";

    public S3Server(Path dir, Jit jit) {
        super(dir, jit);
    }

    @Override
    public String secretKey() {
        return remembered.secret("key");
    }

    @Override
    void boot() throws IOException, InterruptedException {
        var jars = MavenJars.resolve("org.gaul:s3proxy:4.4.0");
        Files.createDirectories(dir.resolve("data"));
        PrivateFiles.write(
                dir.resolve(CONFIG),
                Map.of(
                        "s3proxy.endpoint",
                        endpoint(),
                        "s3proxy.authorization",
                        "aws-v2-or-v4",
                        "s3proxy.identity",
                        accessKey(),
                        "s3proxy.credential",
                        secretKey(),
                        "jclouds.provider",
                        "filesystem",
                        "jclouds.filesystem.basedir",
                        "data"));
        // Unconfigured, it logs every request and its signature.
        PrivateFiles.write(dir.resolve("logback.xml"), """
                <configuration>
                  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                    <encoder><pattern>%d %level %logger{0} %msg%n</pattern></encoder>
                  </appender>
                  <root level="info"><appender-ref ref="out"/></root>
                </configuration>
                """);
        launch(jit.java(
                        jars,
                        "-Xmx512m",
                        "-Dlogback.configurationFile=logback.xml",
                        "org.gaul.s3proxy.Main",
                        "--properties",
                        CONFIG))
                .awaitOutput("Server Started");
    }
}
