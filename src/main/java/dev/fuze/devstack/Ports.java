package dev.fuze.devstack;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/** Finds loopback ports that no other stack will take, even while their server is not listening. */
final class Ports {
    static final String HOST = "127.0.0.1";

    // Below the range from which Linux and macOS number outgoing connections.
    private static final int FIRST = 20_000;
    private static final int END = 32_000;
    private static final int ATTEMPTS = 1_000;

    // Holding the UDP port of the same number claims a TCP port across processes and users until this JVM ends.
    private static final Queue<DatagramSocket> CLAIMS = new ConcurrentLinkedQueue<>();

    private Ports() {}

    static int pick() {
        return ThreadLocalRandom.current()
                .ints(ATTEMPTS, FIRST, END)
                .filter(Ports::claim)
                .findFirst()
                .orElseThrow(() -> new DevStackException("No port is free between " + FIRST + " and " + END));
    }

    static int pick(int preferred) {
        return claim(preferred) ? preferred : pick();
    }

    /** Claims the port, unless it is in use or already claimed. */
    static boolean claim(int port) {
        if (!isFree(port)) {
            return false;
        }
        try {
            return CLAIMS.add(new DatagramSocket(address(port)));
        } catch (IOException _) {
            return false;
        }
    }

    static boolean isValid(int port) {
        return port >= 1 && port <= 65_535;
    }

    static boolean isFree(int port) {
        try (var socket = new ServerSocket()) {
            socket.bind(address(port));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.ofLiteral(HOST), port);
    }
}
