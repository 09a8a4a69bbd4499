package dev.fuze.cli;

import java.io.PrintWriter;

/** A line that redraws itself on a terminal. Anywhere else only its notes are printed. */
final class ProgressBar implements AutoCloseable {

    private static final int WIDTH = 30;
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final PrintWriter err;
    private final boolean drawn;
    private String lastNote = "";

    ProgressBar(PrintWriter err, boolean drawn) {
        this.err = err;
        this.drawn = drawn;
    }

    void show(String label, long done, long total, String detail) {
        if (drawn) {
            double share = Math.min(1, (double) done / Math.max(total, 1));
            int full = (int) (share * WIDTH);
            err.printf(
                            "%s%-9s [%s%s] %3d%%  %s",
                            CLEAR_LINE, label, "#".repeat(full), "-".repeat(WIDTH - full), (int) (share * 100), detail)
                    .flush();
        }
    }

    /** Stays on the screen. One that repeats the last is left out. */
    void note(String words) {
        if (!words.equals(lastNote)) {
            lastNote = words;
            close();
            err.println(Output.oneLine(words));
        }
    }

    @Override
    public void close() {
        err.append(drawn ? CLEAR_LINE : "").flush();
    }
}
