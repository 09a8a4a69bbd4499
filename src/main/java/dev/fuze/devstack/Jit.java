package dev.fuze.devstack;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Whether a server's JVM favours a quick start or peak speed. */
public enum Jit {
    /** The first compiler only: starts soonest, for tests. */
    C1,
    /** Both compilers, for development and benchmarks. */
    FULL;

    /** A JVM like this one; the arguments are its further flags, the main class and that class's arguments. */
    ProcessBuilder java(List<Path> classpath, String... arguments) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms64m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.net.preferIPv4Stack=true",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow"));
        if (this == C1) {
            command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        }
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command);
        var jars = classpath.stream().map(Path::toString).toList();
        builder.environment().put("CLASSPATH", String.join(File.pathSeparator, jars));
        return builder;
    }
}
