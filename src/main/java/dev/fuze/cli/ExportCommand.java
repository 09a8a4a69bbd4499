package dev.fuze.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.runtime.FuzeRuntime;
import dev.fuze.runtime.PolicyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.camel.util.FileUtil;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Prints the Camel routes that a policy compiles to, as YAML with no secrets.")
final class ExportCommand implements Callable<Integer> {

    @Parameters(
            paramLabel = "POLICY",
            description = "A policy of a running Fuze, or a .json, .yaml or .yml file, which needs no server.")
    String policy = "";

    @Option(
            names = "--name",
            paramLabel = "POLICY",
            description = "For a file: the policy's name. Default: the file's name.")
    @Nullable
    String name;

    @Mixin
    Remote remote = new Remote();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws IOException {
        String yaml = PolicyFile.isNamedLikeOne(policy)
                ? compile(new PolicyFile(Path.of(policy)))
                : new String(
                        remote.client().exchange("GET", Client.path(PolicyId.parse(policy), "exportPolicy"), null),
                        UTF_8);
        output.result(Map.of("yaml", yaml), yaml.stripTrailing());
        return 0;
    }

    /** The runtime is never started, and nothing is saved in its store. */
    private String compile(PolicyFile file) throws IOException {
        PolicyId id = PolicyId.parse(requireNonNullElse(name, file.name()));
        Policy read = file.withoutSecrets(System.getenv(), _ -> {});
        Path scratch = Files.createTempDirectory("fuze-export-");
        try (var runtime = new FuzeRuntime(new Settings(new Properties(), Map.of("FUZE_DATA", scratch.toString())))) {
            return runtime.policies().export(SavedPolicy.create(id, read));
        } finally {
            FileUtil.removeDir(scratch.toFile());
        }
    }
}
