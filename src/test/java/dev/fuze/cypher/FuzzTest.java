package dev.fuze.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FuzzTest {
    private static final int TRIES = Integer.getInteger("fuze.cypher.mutations", 2_000);

    @Test
    void shouldRewriteDamagedTextOnceAndThrowNothingElse() {
        var random = new Random(11);
        List<String> seeds = new ArrayList<>(OldForms.all().keySet());
        Stream.generate(() -> RandomQueries.next(random)).limit(30).forEach(seeds::add);
        seeds.add("START n = node(1) LET s = s'{n}' RETURN s NEXT WHEN s THEN { RETURN * } ELSE CALL x.y");
        seeds.add("CALL apoc.do.when(true, 'RETURN {a}', \"RETURN apoc.convert.toString([1])\") ; \\u12 ` /*");
        int valid = 0;

        for (int i = 0; i < TRIES; i++) {
            String text = mutate(seeds, random);
            assertThatCode(() -> useInEveryWay(text)).as(text).doesNotThrowAnyException();
            valid += Statement.tryParse(text).isPresent() ? 1 : 0;
        }

        assertThat(valid).isBetween(TRIES / 20, TRIES - TRIES / 20);
    }

    private static void useInEveryWay(String text) {
        String rewritten = Cypher.rewrite(Cypher.binding(text, "name"), ServerVersion.LATEST);
        assertThat(Cypher.rewrite(rewritten, ServerVersion.LATEST)).isEqualTo(rewritten);
        Optional<FusedQuery> fused =
                Query.analyse(Cypher.toFuzeTriggers(rewritten)).fuse(ServerVersion.LATEST);
        if (Statement.tryParse(text).isPresent()) {
            Statement.parse(rewritten);
        }
        try {
            Cypher.check(rewritten);
        } catch (InvalidCypherException e) {
            assertThat(e).hasMessageContaining(" at line ");
            return;
        }
        fused.ifPresent(query -> Cypher.check(query.text()));
    }

    /** Swaps a few words of one seed for a few of another. */
    private static String mutate(List<String> seeds, Random random) {
        List<String> words = words(seeds, random);
        List<String> donor = words(seeds, random);
        int at = random.nextInt(words.size());
        int from = random.nextInt(donor.size());
        words.subList(at, Math.min(words.size(), at + random.nextInt(4))).clear();
        words.addAll(at, donor.subList(from, Math.min(donor.size(), from + random.nextInt(4))));
        return String.join("", words);
    }

    private static List<String> words(List<String> seeds, Random random) {
        return new ArrayList<>(List.of(seeds.get(random.nextInt(seeds.size())).split("(?=[ (){}])", -1)));
    }
}
