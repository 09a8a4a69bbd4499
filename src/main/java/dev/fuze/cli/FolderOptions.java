package dev.fuze.cli;

import dev.fuze.pipeline.Settings;
import dev.fuze.runtime.Folders;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The folders of a user's own files, for the commands that start a Fuze. */
final class FolderOptions {

    @Option(names = "--policies", paramLabel = "DIR", description = "A folder of policy files, in JSON or YAML.")
    @Nullable
    Path policies;

    @Option(
            names = "--routes",
            paramLabel = "DIR",
            description = "A folder of Camel routes in YAML, to run beside the policies.")
    @Nullable
    Path routes;

    /** As variables, which win over any file of settings. */
    void addTo(Map<String, String> environment) {
        if (policies != null) {
            environment.put(Settings.variableFor(Folders.POLICIES), policies.toString());
        }
        if (routes != null) {
            environment.put(Settings.variableFor(Folders.ROUTES), routes.toString());
        }
    }
}
