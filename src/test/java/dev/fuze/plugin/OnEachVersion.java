package dev.fuze.plugin;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a subclass's tests on each version of Neo4j, from an empty outbox and no triggers. */
@ParameterizedClass
@EnumSource(Database.class)
@Timeout(120)
abstract class OnEachVersion {

    @Parameter
    Database db;

    @BeforeEach
    @AfterEach
    void reset() {
        db.reset();
    }
}
