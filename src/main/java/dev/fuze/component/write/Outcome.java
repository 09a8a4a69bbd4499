package dev.fuze.component.write;

import dev.fuze.message.Binary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one statement. One that was rolled back for another's fault has not run.
 *
 * @param part the index of the first of the statements that succeeded or failed together
 * @param error held by the first statement of a part that failed
 */
record Outcome(
        Status status,
        int part,
        long start,
        long end,
        List<byte[]> rows,
        @Nullable Cause error) {

    /** Why statements failed. The index is that of the statement at fault, or -1 if none can be named. */
    record Cause(String code, String message, int index) {}

    boolean succeeded() {
        return status == Status.SUCCEEDED;
    }

    long bytes() {
        long bytes = 0;
        for (byte[] row : rows) {
            bytes += row.length;
        }
        return bytes;
    }

    Outcome withoutRows() {
        return new Outcome(status, part, start, end, List.of(), error);
    }

    /** This outcome in a request that begins with the statement at {@code first}. */
    Outcome from(int first) {
        Cause moved = error == null || error.index() < 0
                ? error
                : new Cause(error.code(), error.message(), error.index() - first);
        return new Outcome(status, 0, start, end, rows, moved);
    }

    static void write(Binary.Writer out, List<Outcome> outcomes) {
        out.list(outcomes, outcome -> {
            out.number(outcome.succeeded() ? 0 : outcome.status == Status.FAILED ? 1 : 2)
                    .number(outcome.part)
                    .number(outcome.start)
                    .number(outcome.end - outcome.start)
                    .list(outcome.rows, out::bytes)
                    .list(
                            outcome.error == null ? List.<Cause>of() : List.of(outcome.error),
                            cause ->
                                    out.text(cause.code()).text(cause.message()).number(cause.index()));
        });
    }

    static List<Outcome> read(Binary.Reader in) {
        return in.list(() -> {
            Status status =
                    List.of(Status.SUCCEEDED, Status.FAILED, Status.NOT_RUN).get((int) in.number());
            int part = (int) in.number();
            long start = in.number();
            long end = start + in.number();
            List<byte[]> rows = in.list(in::bytes);
            List<Cause> causes = in.list(() -> new Cause(in.text(), in.text(), (int) in.number()));
            return new Outcome(status, part, start, end, rows, causes.isEmpty() ? null : causes.getFirst());
        });
    }
}
