package dev.fuze.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;

/** One kept-alive connection. A full client would take a good part of the cores that the servers are measured on. */
final class HttpConnection implements AutoCloseable {

    private final Socket socket;
    private final InputStream in;
    private final String head;

    HttpConnection(URI uri, String authorization) throws IOException {
        socket = new Socket(uri.getHost(), uri.getPort());
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
        head = "POST " + uri.getPath() + " HTTP/1.1\r\nHost: " + uri.getAuthority() + "\r\nAuthorization: "
                + authorization + "\r\nContent-Type: application/json\r\nContent-Length: ";
    }

    /** Reads the whole answer, which must be a 200. */
    void post(byte[] body) throws IOException {
        socket.getOutputStream().write((head + body.length + "\r\n\r\n" + new String(body, UTF_8)).getBytes(UTF_8));
        String status = line();
        if (!status.startsWith("HTTP/1.1 200")) {
            throw new IOException("the answer was " + status);
        }
        int length = -1;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.regionMatches(true, 0, "content-length:", 0, 15)) {
                length = Integer.parseInt(header.substring(15).strip());
            }
        }
        if (length >= 0) {
            in.readNBytes(length);
            return;
        }
        do {
            length = Integer.parseInt(line(), 16);
            in.readNBytes(length + 2);
        } while (length > 0);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new IOException("the server closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
