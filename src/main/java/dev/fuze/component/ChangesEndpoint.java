package dev.fuze.component;

import dev.fuze.graph.Graph;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.UriText;
import java.util.List;
import java.util.Map;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;

/**
 * {@code fuze:changes} gives the txData of each transaction of a database. Its trigger stays when the route stops, so
 * that changes wait in the database until the route is back.
 */
@UriEndpoint(scheme = "fuze", syntax = "fuze:changes", title = "Fuze changes", consumerOnly = true)
public final class ChangesEndpoint extends GraphEndpoint {

    private static final String INSTALL = """
            CALL fuze.trigger.add($feed, 'CALL apoc.broker.send("feed", $txData, {topic: "feed"}) YIELD message RETURN 1',
                {phase: 'after'}, {deferred: true, feed: true, uidKeys: $uidKeys, uidLabels: $uidLabels})""";

    @UriParam(description = "Names this reader's trigger and its place in the changes. Each reader needs its own.")
    private String feed = "";

    @UriParam(description = "The properties that identify an entity, by priority, with commas between.")
    private List<String> uidKeys = List.of();

    @UriParam(description = "The labels that name a node's group, by priority, with commas between.")
    private List<String> uidLabels = List.of();

    ChangesEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setFeed(String feed) {
        this.feed = UriText.decode(feed);
    }

    public void setUidKeys(String names) {
        uidKeys = UriText.list(names);
    }

    public void setUidLabels(String names) {
        uidLabels = UriText.list(names);
    }

    @Override
    public String describe() {
        return "the feed " + feed + " of " + databaseName();
    }

    @Override
    public Consumer createConsumer(Processor route) {
        if (feed.isBlank()) {
            throw new IllegalArgumentException("fuze:changes needs the option feed, a name for this reader");
        }
        return OutboxSource.consumer(this, route, feed, this::install);
    }

    private void install() {
        Graph graph = graph();
        if (Plugin.instance(graph).isEmpty()) {
            throw new Failure.Outage(graph + " has no Fuze plugin; " + Plugin.HOW_TO_INSTALL);
        }
        if (!graph.query(
                        "CALL fuze.trigger.list() YIELD name, config WHERE name = $feed AND config.feed IS NULL RETURN 1",
                        Map.of("feed", feed))
                .isEmpty()) {
            throw new Failure.Outage("the name " + feed + " is taken by a trigger that is no feed");
        }
        graph.query(INSTALL, Map.of("feed", feed, "uidKeys", uidKeys, "uidLabels", uidLabels));
    }
}
