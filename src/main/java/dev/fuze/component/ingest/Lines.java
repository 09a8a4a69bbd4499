package dev.fuze.component.ingest;

import dev.fuze.message.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Splits UTF-8 bytes into lines without decoding them, so that one bad byte spoils one record. */
final class Lines {

    private final InputStream in;
    private final int limit;
    private final boolean returnEndsLine;
    private final byte[] buffer = new byte[1 << 16];
    private int at;
    private int end;
    private boolean afterReturn;
    private long number;

    /** LF and CRLF end a line, and so does CR alone if asked. */
    Lines(InputStream in, int limit, boolean returnEndsLine) {
        this.in = in;
        this.limit = limit;
        this.returnEndsLine = returnEndsLine;
    }

    /** The number of the last line, from 1. */
    long number() {
        return number;
    }

    /** Null at the end. It never waits for more than the line's own end. */
    byte @Nullable [] next() throws IOException {
        var line = new ByteArrayOutputStream(0);
        while (fill()) {
            if (afterReturn && buffer[at] == '\n') {
                at++;
            }
            afterReturn = false;
            int start = at;
            while (at < end && buffer[at] != '\n' && !(returnEndsLine && buffer[at] == '\r')) {
                at++;
            }
            line.write(buffer, start, at - start);
            requireWithinLimit(line.size(), number + 1);
            if (at < end) {
                afterReturn = buffer[at++] == '\r';
                return finish(line.toByteArray());
            }
        }
        return line.size() == 0 ? null : finish(line.toByteArray());
    }

    void requireWithinLimit(int size, long firstLine) {
        if (size > limit) {
            throw new Failure.BadData(
                    "Fuze.OverLimit",
                    "the record at line " + firstLine + " is longer than the limit of " + limit + " bytes");
        }
    }

    private byte[] finish(byte[] line) {
        number++;
        return line.length > 0 && line[line.length - 1] == '\r' ? Arrays.copyOf(line, line.length - 1) : line;
    }

    private boolean fill() throws IOException {
        if (at == end) {
            at = 0;
            end = Math.max(0, in.read(buffer));
        }
        return at < end;
    }
}
