package dev.fuze.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressBarTest {

    @Test
    void shouldRedrawOneLineAndNeverPassTheEnd() {
        assertThat(run(true).split("\r"))
                .anyMatch(line -> line.endsWith("[" + "#".repeat(15) + "-".repeat(15) + "]  50%  half"))
                .anyMatch(line -> line.endsWith("#] 100%  more"));
    }

    @Test
    void shouldGiveALogOnlyItsNotes() {
        assertThat(run(false)).isEqualTo("waiting\n");
    }

    private static String run(boolean onTerminal) {
        var screen = new StringWriter();
        try (var bar = new ProgressBar(new PrintWriter(screen), onTerminal)) {
            bar.show("Writing", 5, 10, "half");
            bar.note("waiting");
            bar.note("waiting");
            bar.show("Writing", 11, 10, "more");
        }
        return screen.toString();
    }
}
