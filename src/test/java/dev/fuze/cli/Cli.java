package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import dev.fuze.testing.Api;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One run of a command, in the test's JVM. */
public record Cli(int exitCode, String out, String err) {

    public static Cli run(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int exitCode = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Cli(exitCode, out.toString(), err.toString());
    }

    public static Cli against(Api api, Object... arguments) {
        return run(Stream.concat(Stream.of(arguments), Stream.of("--url", api.url(), "--token", api.token()))
                .toArray());
    }

    public String ok() {
        assertThat(exitCode).as(out + err).isZero();
        return out;
    }

    public JsonNode json() {
        return Json.read(out.getBytes(UTF_8), JsonNode.class);
    }

    /** The one line of an error. */
    public String error(int expectedExitCode) {
        assertThat(exitCode).as(out + err).isEqualTo(expectedExitCode);
        assertThat(err.lines()).singleElement().asString().startsWith("fuze: ");
        return err;
    }
}
