package dev.fuze.cli;

import dev.fuze.message.Json;
import dev.fuze.runtime.Doctor;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "doctor",
        description = {
            "Tests each configured server and the Neo4j plugin, and says what to fix.",
            "It asks the running Fuze, which also knows its policies' databases. With --config, or if no Fuze is known, it tests from here."
        })
final class DoctorCommand implements Callable<Integer> {

    @Mixin
    Configuration configuration = new Configuration();

    @Mixin
    Remote remote = new Remote();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Doctor.Diagnosis diagnosis = configuration.file == null && remote.isKnown()
                ? Json.read(remote.client().exchange("GET", "doctor", null), Doctor.Diagnosis.class)
                : Doctor.examine(configuration.settings());
        output.result(
                diagnosis,
                diagnosis.findings().stream().map(DoctorCommand::inWords).collect(Collectors.joining("\n")));
        return diagnosis.findings().stream().anyMatch(finding -> finding.status() == Doctor.Status.FAILED)
                ? Main.FAILED
                : 0;
    }

    private static String inWords(Doctor.Finding finding) {
        return "%-8s %s: %s"
                        .formatted(
                                finding.status(), Output.oneLine(finding.subject()), Output.oneLine(finding.detail()))
                + (finding.fix() == null ? "" : "\n         Fix: " + finding.fix());
    }
}
