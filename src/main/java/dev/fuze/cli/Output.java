package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.fuze.message.Json;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a command's result for people or, with {@code --json}, for scripts. Add it with {@code @Mixin}. */
final class Output {

    @Option(names = "--json", description = "Prints JSON, for scripts.")
    boolean json;

    @Spec
    @Nullable
    CommandSpec command;

    /** Text from a message or a server must not steer the terminal, or break a row. */
    static String oneLine(String text) {
        return text.strip().replaceAll("\\p{Cc}[\\p{Cc} ]*", " ");
    }

    @SuppressWarnings("SystemConsoleNull") // since Java 25 it is null again without a terminal
    static boolean isTerminal() {
        var console = System.console();
        return console != null && console.isTerminal();
    }

    /** Such as "1 policy" and "2 policies". */
    static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    void result(Object forScripts, String forPeople) {
        out().println(json ? new String(Json.bytes(forScripts), UTF_8) : forPeople);
    }

    void table(Object forScripts, List<String> heading, Stream<List<String>> rows) {
        List<List<String>> all = Stream.concat(Stream.of(heading), rows)
                .map(row -> row.stream().map(Output::oneLine).toList())
                .toList();
        String format = IntStream.range(0, heading.size() - 1)
                .map(column -> all.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + (width + 2) + "s")
                .collect(Collectors.joining("", "", "%s"));
        result(
                forScripts,
                all.stream()
                        .map(row -> format.formatted(row.toArray()).stripTrailing())
                        .collect(Collectors.joining("\n")));
    }

    PrintWriter out() {
        return requireNonNull(command).commandLine().getOut();
    }

    PrintWriter err() {
        return requireNonNull(command).commandLine().getErr();
    }
}
