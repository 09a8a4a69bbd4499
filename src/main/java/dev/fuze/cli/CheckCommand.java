package dev.fuze.cli;

import dev.fuze.policy.Policy;
import dev.fuze.policy.Problems;
import dev.fuze.runtime.PolicyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Validates policy files and their Cypher, with no server.")
final class CheckCommand implements Callable<Integer> {

    /** A valid file has a kind and no problems. */
    private record Verdict(
            String file,
            boolean valid,
            @Nullable String kind,
            List<Problems.Problem> problems,
            Set<String> unsetVariables) {

        Stream<String> lines() {
            Stream<String> found = valid
                    ? Stream.of("a valid " + kind + " policy")
                    : problems.stream().map(Object::toString);
            return Stream.concat(
                            found,
                            unsetVariables.stream().map(name -> "note: the variable " + name + " is not set here"))
                    .map(line -> Output.oneLine(file + ": " + line));
        }
    }

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A policy in JSON or YAML, or a folder of them.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        List<Verdict> verdicts = paths.stream()
                .flatMap(CheckCommand::files)
                .map(CheckCommand::check)
                .toList();
        output.result(verdicts, verdicts.stream().flatMap(Verdict::lines).collect(Collectors.joining("\n")));
        return verdicts.stream().allMatch(Verdict::valid) ? 0 : Main.FAILED;
    }

    private static Stream<Path> files(Path path) {
        List<Path> files = Files.isDirectory(path) ? PolicyFile.in(path) : List.of(path);
        if (files.isEmpty()) {
            throw new IllegalArgumentException(path + " holds no .json, .yaml or .yml file");
        }
        return files.stream();
    }

    private static Verdict check(Path path) {
        Set<String> unset = new TreeSet<>();
        try {
            Policy policy = new PolicyFile(path).withoutSecrets(System.getenv(), unset::add);
            return new Verdict(path.toString(), true, policy.kind(), List.of(), unset);
        } catch (PolicyFile.Invalid e) {
            return new Verdict(path.toString(), false, null, e.problems(), unset);
        }
    }
}
