package dev.fuze.broker.kafka;

import dev.fuze.broker.BrokerUris;
import dev.fuze.broker.ConnectedEndpoint;
import dev.fuze.pipeline.Sink;
import dev.fuze.pipeline.Source;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Broker;
import dev.fuze.policy.BrokerEndpoint.StartPosition;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Category;
import org.apache.camel.Processor;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads batches from a Kafka topic, or sends them to it. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "fuze-kafka",
        title = "Fuze Kafka",
        syntax = "fuze-kafka:topic",
        category = Category.MESSAGING)
public final class FuzeKafkaEndpoint extends ConnectedEndpoint {

    private final FuzeKafkaComponent component;

    @UriPath(description = "The topic. A missing one is created.")
    private final String topic;

    @UriParam(label = "consumer", description = "The consumer group. By default it is named after the policy.")
    private @Nullable String groupId;

    @UriParam(label = "consumer", defaultValue = "EARLIEST", description = "Where a group with no offsets begins.")
    private StartPosition startPosition = StartPosition.EARLIEST;

    @UriParam(label = "consumer", defaultValue = "1", description = "How many members share the topic's partitions.")
    private int consumers = 1;

    @UriParam(
            label = "consumer",
            description = "The last offset that is read of each partition. By default there is none.")
    private long endingOffset = Long.MAX_VALUE;

    private @Nullable Start latest;

    /** The end of the topic when it was first seen. */
    private record Start(String epoch, Map<TopicPartition, Long> offsets) {}

    FuzeKafkaEndpoint(String uri, FuzeKafkaComponent component, String topic) {
        super(uri, component, Broker.KAFKA);
        this.component = component;
        this.topic = topic;
    }

    @Override
    protected String place() {
        return "Kafka topic " + topic;
    }

    @Override
    protected Source openSource() throws InterruptedException {
        Topic found = cluster().ensure(topic);
        return new KafkaSource(this, found, startPosition == StartPosition.LATEST ? latestOf(found) : Map.of());
    }

    @Override
    protected Sink newSink() {
        return new KafkaSink(this);
    }

    @Override
    protected long backlog() throws InterruptedException {
        Optional<Topic> found = cluster().find(topic);
        if (found.isPresent() && startPosition == StartPosition.LATEST) {
            // Once a status has been given, whatever is sent is later than the start.
            latestOf(found.get());
        }
        return found.isPresent() ? cluster().lag(found.get(), getGroupId()) : 0;
    }

    @Override
    protected void reach() throws InterruptedException {
        cluster().find(topic);
    }

    @Override
    protected int concurrency() {
        return consumers;
    }

    Cluster cluster() {
        return component.cluster(connectionSettings());
    }

    /** All of a recreated topic is later than the start. */
    private synchronized Map<TopicPartition, Long> latestOf(Topic found) throws InterruptedException {
        if (latest == null) {
            latest = new Start(found.epoch(), cluster().offsets(found, OffsetSpec.latest()));
        }
        return latest.epoch().equals(found.epoch()) ? latest.offsets() : Map.of();
    }

    public String getTopic() {
        return topic;
    }

    /** Two routes that fell into one default group would each miss the other's messages. */
    @Override
    public org.apache.camel.Consumer createConsumer(Processor route) throws Exception {
        if (groupId == null && !hasPolicy()) {
            throw new IllegalArgumentException("reading " + describe() + " needs the option groupId");
        }
        return super.createConsumer(route);
    }

    public String getGroupId() {
        return groupId == null ? BrokerUris.ownName(getPolicy()) : groupId;
    }

    public void setGroupId(String groupId) {
        this.groupId = UriText.decode(groupId);
    }

    public void setStartPosition(StartPosition startPosition) {
        this.startPosition = startPosition;
    }

    public long getEndingOffset() {
        return endingOffset;
    }

    public void setEndingOffset(long endingOffset) {
        this.endingOffset = endingOffset;
    }

    public void setConsumers(int consumers) {
        this.consumers = atLeastOne("consumers", consumers);
    }
}
