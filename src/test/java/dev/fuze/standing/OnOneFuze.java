package dev.fuze.standing;

import dev.fuze.testing.Servers;
import dev.fuze.testing.StandingApi;
import dev.fuze.testing.TestBroker;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Record;

/** A Fuze on the shared Neo4j and Kafka, and a label for each test. */
abstract class OnOneFuze {

    static TestFuze fuze;
    static Path data;

    final String label = TestBroker.uniqueName();

    @BeforeAll
    static void start(@TempDir Path folder) {
        data = folder;
        fuze = new TestFuze(TestFuze.settings(data, Servers.neo4j(), TestBroker.KAFKA));
    }

    @AfterEach
    void deletePolicies() {
        fuze.deleteAllPolicies();
    }

    @AfterAll
    static void stop() {
        fuze.close();
    }

    static StandingApi queries() {
        return new StandingApi(fuze.api());
    }

    /** In the statement, {@code #} stands for this test's label. */
    String own(String cypher) {
        return cypher.replace("#", label);
    }

    /** Runs a statement as any other client would. */
    List<Record> run(String cypher) {
        return Servers.driver(Servers.neo4j())
                .executableQuery(own(cypher))
                .execute()
                .records();
    }
}
