package dev.fuze;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the top down. A package may import only from later lines. */
    private static final List<String> LAYERS = List.of(
            "cli",
            "api",
            "runtime",
            "distribute work write trigger replicate ingest standing",
            "component",
            "broker graph store",
            "pipeline",
            "policy",
            "message",
            "cypher",
            "plugin",
            "change",
            "devstack");

    private static final JavaClasses CODE =
            new ClassFileImporter().importPaths(Path.of("target/classes"), Path.of("target/plugin-classes"));

    @Test
    void shouldGiveEveryClassALayer() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(CODE);
    }

    @Test
    void shouldImportOnlyFromLowerLayers() {
        IntStream.range(0, LAYERS.size()).forEach(level -> {
            for (String own : packages(List.of(LAYERS.get(level)))) {
                String[] forbidden = Stream.of(packages(LAYERS.subList(0, level + 1)))
                        .filter(other -> !other.equals(own))
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(own)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .allowEmptyShould(true)
                        .check(CODE);
            }
        });
    }

    @Test
    void shouldKeepThePluginOutOfTheRuntime() {
        onlyUsedBy("plugin", "plugin");
    }

    @Test
    void shouldStartLocalServersOnlyFromTheCommandLine() {
        onlyUsedBy("devstack", "devstack cli");
    }

    @Test
    void shouldBuildTheChangeModelOnTheJdkAlone() {
        classes()
                .that()
                .resideInAPackage("dev.fuze.change..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.fuze.change..", "java..", "org.jspecify..")
                .check(CODE);
    }

    @Test
    void shouldLetNullAwayCheckEveryPackage() {
        assertThat(CODE)
                .filteredOn(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                .isEmpty();
    }

    private static void onlyUsedBy(String name, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(List.of(users)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(List.of(name)))
                .check(CODE);
    }

    private static String[] packages(List<String> layers) {
        return layers.stream()
                .flatMap(layer -> Stream.of(layer.split(" ")))
                .map(name -> "dev.fuze." + name + "..")
                .toArray(String[]::new);
    }
}
