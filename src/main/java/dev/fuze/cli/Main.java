package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.devstack.DevStackException;
import dev.fuze.message.Failure;
import dev.fuze.runtime.Version;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. An error is one line on standard error. */
@Command(
        name = "fuze",
        description = "Moves changes between Neo4j and message brokers, and loses none.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done.",
            "1:It failed, or found a fault.",
            "2:The command was used wrongly.",
            "3:No Fuze answers."
        },
        footer = "%n'fuze COMMAND --help' explains each one. A checkout also has 'test' and 'bench'.",
        subcommands = {
            DemoCommand.class,
            DevCommand.class,
            RunCommand.class,
            PolicyCommands.class,
            QuarantineCommands.class,
            SendCommand.class,
            TailCommand.class,
            IngestCommand.class,
            CheckCommand.class,
            ExportCommand.class,
            BackfillCommand.class,
            CompareCommand.class,
            DoctorCommand.class,
            BackupCommand.class,
            RestoreCommand.class
        })
public final class Main {

    static final int FAILED = 1;
    private static final int UNREACHABLE = 3;

    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @CommandLine.Option(names = "--version", versionHelp = true, description = "Shows Fuze's version.")
    boolean version;

    public static void main(String[] arguments) {
        System.exit(
                commandLine().setOut(new PrintWriter(System.out, true, UTF_8)).execute(arguments));
    }

    static CommandLine commandLine() {
        var line = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((error, _) -> misused(error))
                .setExecutionExceptionHandler((error, command, _) -> {
                    LoggerFactory.getLogger(Main.class).debug("The command failed", error);
                    command.getErr().println("fuze: " + Output.oneLine(describe(error)));
                    return error instanceof Client.Unreachable ? UNREACHABLE : FAILED;
                });
        line.getCommandSpec().version("Fuze " + Version.CURRENT);
        return line;
    }

    private static int misused(ParameterException error) {
        CommandLine command = error.getCommandLine();
        if (String.valueOf(error.getMessage()).equals("Missing required subcommand")) {
            command.usage(command.getErr());
            return CommandLine.ExitCode.USAGE;
        }
        String hint = error instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? " Did you mean " + unmatched.getSuggestions().getFirst() + "?"
                : "";
        String words = String.valueOf(error.getMessage()).replaceFirst("^Error: ", "");
        command.getErr()
                .println("fuze: " + Output.oneLine(words) + "." + hint + " See '"
                        + command.getCommandSpec().qualifiedName() + " --help'.");
        return CommandLine.ExitCode.USAGE;
    }

    private static String describe(Exception error) {
        return switch (error) {
            case DevStackException _ -> String.valueOf(error.getMessage());
            case NoSuchFileException missing -> missing.getFile() + " does not exist";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            default -> Failure.describe(error);
        };
    }
}
