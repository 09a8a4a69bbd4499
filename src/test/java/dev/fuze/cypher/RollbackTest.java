package dev.fuze.cypher;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RollbackTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MERGE (n:A {id: {txData}.id}) SET n.at = timestamp() RETURN apoc.convert.toJson(n)",
                "CALL apoc.broker.send('kafka', $txData, {topic: 't'}) YIELD message RETURN 1",
                "CALL apoc.create.node(['A'], {}) YIELD node RETURN node",
                "CALL apoc.do.when(true, 'CREATE (n:A) RETURN n', '', {}) YIELD value RETURN value"
            })
    void shouldFindNothingThatLasts(String cypher) {
        assertThat(Rollback.obstacle(cypher)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            CALL apoc.periodic.iterate('RETURN 1', 'CREATE ()', {})                       | apoc.periodic.iterate
            CALL apoc.nodes.delete([1], 10)                                               | apoc.nodes.delete
            CALL apoc.when(true, 'RETURN 1', 'CALL our.own()') YIELD value RETURN value   | our.own
            RETURN apoc.cypher.runFirstColumnMany('CALL our.own()', {})                   | our.own
            CALL apoc.cypher.doIt($txData.query, {}) YIELD value RETURN value             | put together
            CALL apoc.cypher.doIt('not Cypher', {}) YIELD value RETURN value              | cannot read
            CALL apoc.cypher.doIt                                                         | apoc.cypher.doit
            CALL () { CREATE () } IN TRANSACTIONS                                         | IN TRANSACTIONS
            DROP INDEX names                                                              | a command
            """)
    void shouldNameWhatMayLast(String cypher, String words) {
        assertThat(Rollback.obstacle(cypher).orElseThrow()).contains(words);
    }
}
