package dev.fuze.standing;

import static dev.fuze.testing.Examples.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.Documents;
import dev.fuze.testing.EventServer;
import dev.fuze.testing.Inbox;
import dev.fuze.testing.StreamApi;
import dev.fuze.testing.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shipped example, on generated events whose ids repeat from wiki to wiki. */
class WikipediaIT extends OnOneFuze {

    private static final Path EXAMPLE = Path.of("examples", "wikipedia");
    private static final List<String> WIKIS = List.of("enwiki", "frwiki", "enwiktionary");
    private static final int REVISIONS = 200;

    private final Random random = new Random(1);
    private final List<String> expected = new ArrayList<>();

    @Test
    void shouldSendExactlyTheHumanEnglishEditsToKafka() throws IOException {
        List<String> events = IntStream.range(0, REVISIONS * WIKIS.size())
                .mapToObj(i -> event(WIKIS.get(i % WIKIS.size()), 1 + i / WIKIS.size()))
                .collect(Collectors.toCollection(ArrayList::new));
        events.addAll(List.copyOf(events.subList(0, 30)));
        BrokerEndpoint topic = TestBroker.KAFKA.fresh();
        String name = queries()
                .create(Files.readString(EXAMPLE.resolve("human-english-edits.json"))
                        .replace("human-english-edits", topic.topic()));
        var streams = new StreamApi(fuze.api());

        try (var wikimedia = new EventServer(events, 250)) {
            ObjectNode stream = Documents.parse(Files.readAllBytes(EXAMPLE.resolve("edits.json")));
            streams.awaitCount(streams.create(stream.put("url", wikimedia.url())), events.size());
        }

        queries().awaitIdle(name);
        assertThat(fuze.api().status(name).at("/counts/sent").asInt()).isEqualTo(expected.size());
        assertThat(Inbox.received(topic, expected.size()))
                .map(body -> Json.read(body.getBytes(UTF_8), JsonNode.class))
                .map(edit -> describe(
                        edit.get("revision").asInt(),
                        edit.get("editor").asText(),
                        edit.get("anonymous").asBoolean(),
                        edit.get("newPage").asBoolean()))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private String event(String wiki, int revision) {
        int user = random.nextInt(12);
        boolean anonymous = user < 3;
        boolean bot = !anonymous && random.nextInt(3) == 0;
        boolean newPage = revision == 1 || random.nextInt(5) == 0;
        String editor = (anonymous ? "192.0.2." : "User ") + user;
        Map<String, Object> performer = object("user_text", editor, "user_is_bot", bot, "user_groups", List.of("*"));
        Map<String, Object> event = object(
                "database",
                wiki,
                "rev_id",
                revision,
                "page_id",
                revision % 40,
                "page_title",
                "Page " + revision % 40,
                "performer",
                performer);
        if (!anonymous) {
            performer.put("user_id", user);
        }
        if (!newPage) {
            event.put("rev_parent_id", random.nextInt(1, revision));
        }
        if (wiki.equals("enwiki") && !bot) {
            expected.add(describe(revision, editor, anonymous, newPage));
        }
        return new String(Json.bytes(event), UTF_8);
    }

    private static String describe(int revision, String editor, boolean anonymous, boolean newPage) {
        return revision + " by " + editor + (anonymous ? ", anonymous" : "") + (newPage ? ", a new page" : "");
    }
}
