package dev.fuze.cli;

import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes what a command opened, last first, on SIGINT or SIGTERM or when the command fails. */
final class Lifetime {

    private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);

    private final Deque<AutoCloseable> opened = new java.util.concurrent.ConcurrentLinkedDeque<>();

    Lifetime() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::closeAll, "shutdown"));
    }

    <T extends AutoCloseable> T own(T resource) {
        opened.push(resource);
        return resource;
    }

    void awaitSignal() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    private void closeAll() {
        for (AutoCloseable resource : opened) {
            try {
                resource.close();
            } catch (Exception e) {
                LOG.error("Could not stop cleanly", e);
            }
        }
    }
}
