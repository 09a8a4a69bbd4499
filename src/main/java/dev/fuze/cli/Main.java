package dev.fuze.cli;

import dev.fuze.devstack.DevStackException;
import dev.fuze.message.Failure;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. An error is one line and exit code 1; a wrong use is exit code 2. */
@Command(
        name = "fuze",
        description = "Moves changes between Neo4j and message brokers, and loses none.",
        footer = {
            "  test  Installs what the tests need, then lints and runs them all.",
            "  bench Measures Fuze beside its baselines."
        },
        subcommands = {DemoCommand.class, DevCommand.class, RunCommand.class})
public final class Main {

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((error, command, _) -> {
                    LoggerFactory.getLogger(Main.class).debug("The command failed", error);
                    command.getErr()
                            .println("fuze: "
                                    + (error instanceof DevStackException
                                            ? error.getMessage()
                                            : Failure.describe(error)));
                    return 1;
                })
                .execute(arguments));
    }
}
