package dev.fuze.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Failure;
import dev.fuze.message.Ids;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Settings;
import dev.fuze.store.sqlite.SqliteStore;
import dev.fuze.testing.TestFuze;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {

    @TempDir
    Path data;

    @Test
    void shouldKeepEachLaneInOrderAcrossARestart() {
        var sent = new Envelope("id", new byte[] {0, -1}, new byte[] {7}, "stream", null, 3, Map.of("routingKey", "k"));
        try (Store store = open()) {
            store.backlogs().append("p", new Batch(List.of(sent, Envelope.of("tombstone", null, "s")), "a"));
            store.backlogs().append("p", batch("b", "other"));
            store.backlogs().append("p", batch("a", "last"));
        }

        try (Store store = open()) {
            assertThat(store.backlogs().sizes("p")).isEqualTo(Map.of("a", 3L, "b", 1L));
            Backlogs.Front front = store.backlogs().peek("p", "a");
            store.backlogs().append("p", batch("a", "later"));
            store.backlogs().remove("p", "a", front.through());

            assertThat(front.batch().envelopes()).extracting(Envelope::id).containsExactly("id", "tombstone", "last");
            assertThat(front.batch().envelopes().getFirst())
                    .usingRecursiveComparison()
                    .isEqualTo(sent);
            assertThat(front.batch().envelopes().get(1).body()).isNull();
            assertThat(store.backlogs().peek("p", "a").batch().envelopes())
                    .extracting(Envelope::id)
                    .containsExactly("later");
        }
    }

    @Test
    void shouldFindEveryMatchOfAnEntityWhileTheyAreBeingRemoved() {
        List<Matches.Match> star = LongStream.range(1, 5000)
                .mapToObj(leaf -> new Matches.Match("0," + leaf, List.of(0L, leaf), new byte[] {1}))
                .toList();
        try (Store store = open()) {
            store.matches().update("p", List.of(), star, batch("results", "made"));
            store.matches().update("q", List.of(), star.subList(0, 1), Batch.EMPTY);
        }

        try (Store store = open()) {
            var seen = new ArrayList<Matches.Match>();
            store.matches().forEachWith("p", List.of(7L, 0L, -1L), page -> {
                seen.addAll(page);
                store.matches().update("p", page, List.of(), Batch.EMPTY);
            });

            assertThat(seen)
                    .hasSameSizeAs(star)
                    .first()
                    .usingRecursiveComparison()
                    .isEqualTo(star.get(6));
            assertThat(store.matches().page("p", "")).isEmpty();
            assertThat(store.matches().find("q", List.of("0,2", "0,1"))).hasSize(1);
            assertThat(store.backlogs().sizes("p")).isEqualTo(Map.of("results", 1L));
        }
    }

    @Test
    void shouldPageQuarantineAndKeepARedeliveredMessageOnce() {
        try (Store store = open()) {
            store.quarantine().add(List.of(entry("p", "1"), entry("q", "2"), entry("p", "3"), entry("p", "4")));
            store.quarantine().add(List.of(entry("p", "1")));

            QuarantineStore.Page first = store.quarantine().page("p", 0, 2);
            QuarantineStore.Page second = store.quarantine().page("p", first.next(), 2);

            assertThat(first.entries())
                    .extracting(entry -> entry.envelope().id())
                    .containsExactly("1", "3");
            assertThat(second.entries())
                    .extracting(entry -> entry.envelope().id())
                    .containsExactly("4");
            assertThat(second.next()).isNull();
            assertThat(store.quarantine().page(null, 0, 10).entries()).hasSize(4);
        }
    }

    @Test
    void shouldKeepEqualMessagesThatHaveNoIdApart() {
        String id = Ids.ofContent(new byte[0]);
        try (Store store = open()) {
            store.quarantine().add(List.of(entry("p", id), entry("p", id)));

            assertThat(store.quarantine().count("p")).isEqualTo(2);
        }
    }

    @Test
    void shouldRefuseMessagesButNotPoliciesWhenFull() {
        try (Store store = open("fuze.store.maxBytes", "1")) {
            store.shelves().put("policies", "p", new byte[] {1});

            assertThatThrownBy(() -> store.backlogs().append("p", batch("a", "1")))
                    .hasMessageContaining("full");
            assertThatThrownBy(() -> store.quarantine().add(List.of(entry("p", "1"))))
                    .isInstanceOf(Failure.Outage.class);
            assertThat(store.shelves().all("policies")).hasSize(1);
        }
    }

    @Test
    void shouldTakeWhatAFullStoreNeedsToDrain() {
        try (Store store = open("fuze.store.maxBytes", "400000")) {
            store.backlogs().append("p", new Batch(List.of(Envelope.of("large", new byte[400_000], "s")), "a"));

            store.backlogs().append("p", batch("b", "first"));
            store.quarantine().add(List.of(entry("p", "1")));

            assertThatThrownBy(() -> store.backlogs().append("p", batch("b", "second")))
                    .hasMessageContaining("full");
        }
    }

    @Test
    void shouldSayWhenTheKeyIsWrong() {
        try (Store store = open()) {
            store.shelves().put("policies", "p", new byte[] {1});
        }

        try (Store store = open("fuze.encryptionKey", "another")) {
            assertThatThrownBy(() -> store.shelves().all("policies")).hasMessageContaining("another key");
        }
    }

    @Test
    void shouldRefuseASecondFuze() {
        try (Store _ = open()) {
            assertThatThrownBy(this::open).hasMessageContaining("in use by another Fuze");
        }
    }

    private Store open(String... setting) {
        Properties properties = TestFuze.settings(data);
        if (setting.length > 0) {
            properties.setProperty(setting[0], setting[1]);
        }
        return new SqliteStore(new Settings(properties, Map.of()));
    }

    private static Batch batch(String lane, String id) {
        return new Batch(List.of(Envelope.of(id, new byte[0], "s")), lane);
    }

    private static QuarantineEntry entry(String policy, String id) {
        var rejection = new Rejection(Envelope.of(id, new byte[0], "s"), new Failure.BadData("code", "why"));
        return QuarantineEntry.of(policy, "distribution", "rule 0", "", rejection);
    }
}
