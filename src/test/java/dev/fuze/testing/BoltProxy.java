package dev.fuze.testing;

import dev.fuze.devstack.Neo4jServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Stands between Fuze and a real Neo4j, so that a test can cut the line at a chosen moment and with no restart. */
public final class BoltProxy implements AutoCloseable {

    /** Bolt's COMMIT message, as one chunk. */
    private static final byte[] COMMIT = {0, 2, (byte) 0xb0, 0x12, 0, 0};

    private final Neo4jServer server;
    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean down;
    private volatile boolean cutsAtCommit;

    public BoltProxy(Neo4jServer server) throws IOException {
        this.server = server;
        Thread.startVirtualThread(this::accept);
    }

    public Map<String, String> credentials() {
        var credentials = new HashMap<>(TestFuze.credentials(server));
        credentials.put("uri", "bolt://127.0.0.1:" + listener.getLocalPort());
        return credentials;
    }

    /** Closes every connection, and each new one. */
    public void cut() {
        down = true;
        sockets.forEach(this::close);
    }

    /** The next commit reaches the server, and the line is cut in place of its answer. */
    public void cutAfterNextCommit() {
        cutsAtCommit = true;
    }

    public boolean isCut() {
        return down;
    }

    public void mend() {
        down = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                if (down) {
                    client.close();
                    continue;
                }
                var upstream = new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create(server.boltUri()).getPort());
                sockets.addAll(List.of(client, upstream));
                var doomed = new AtomicBoolean();
                Thread.startVirtualThread(() -> copy(client, upstream, bytes -> {
                    if (cutsAtCommit && Arrays.equals(bytes, COMMIT)) {
                        cutsAtCommit = false;
                        doomed.set(true);
                    }
                }));
                Thread.startVirtualThread(() -> copy(upstream, client, _ -> {
                    if (doomed.get()) {
                        cut();
                    }
                }));
            }
        } catch (IOException _) {
            // The listener was closed.
        }
    }

    private void copy(Socket from, Socket to, Consumer<byte[]> before) {
        byte[] buffer = new byte[1 << 16];
        try {
            to.setTcpNoDelay(true);
            for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                before.accept(Arrays.copyOf(buffer, length));
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException _) {
            // The line was cut.
        } finally {
            close(to);
        }
    }

    private void close(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
