package dev.fuze.component;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleKeysTest {

    private static final int STORED = RuleKeys.of("query", "topic");
    private static final int OTHER = RuleKeys.of("another query", "another topic");

    @ParameterizedTest
    @CsvSource({"query, topic", "mended query, topic", "query, renamed topic"})
    void shouldFindARuleThatMovedOrChangedInOneWay(String query, String destinations) {
        int today = RuleKeys.of(query, destinations);

        assertThat(RuleKeys.find(STORED, List.of(OTHER, today))).contains(today);
    }

    @Test
    void shouldNotGuess() {
        assertThat(RuleKeys.find(STORED, List.of(OTHER))).isEmpty();
        assertThat(RuleKeys.find(STORED, List.of(RuleKeys.of("a", "topic"), RuleKeys.of("b", "topic"))))
                .isEmpty();
    }
}
