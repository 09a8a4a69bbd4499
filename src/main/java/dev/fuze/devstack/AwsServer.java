package dev.fuze.devstack;

import java.nio.file.Path;

/** A local stand-in for an AWS service. */
public abstract sealed class AwsServer extends Server permits S3Server, SqsServer {
    final Jit jit;

    AwsServer(Path dir, Jit jit) {
        super(dir);
        this.jit = jit;
    }

    public final String endpoint() {
        return "http://" + Ports.HOST + ":" + port();
    }

    public final String accessKey() {
        return "fuze";
    }

    public abstract String secretKey();

    public final String region() {
        return "us-east-1";
    }

    final int port() {
        return remembered.port("http");
    }
}
