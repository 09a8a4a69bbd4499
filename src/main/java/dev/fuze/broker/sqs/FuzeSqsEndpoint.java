package dev.fuze.broker.sqs;

import dev.fuze.broker.ConnectedEndpoint;
import dev.fuze.pipeline.Sink;
import dev.fuze.pipeline.Source;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Broker;
import java.util.Optional;
import org.apache.camel.Category;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Reads batches from an SQS queue, or sends them to it. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "fuze-sqs",
        title = "Fuze SQS",
        syntax = "fuze-sqs:queue",
        category = {Category.CLOUD, Category.MESSAGING})
public final class FuzeSqsEndpoint extends ConnectedEndpoint {

    private final FuzeSqsComponent component;

    @UriPath(description = "The queue's name, which ends in .fifo for a FIFO queue. A missing one is created.")
    private final String queue;

    @UriParam(description = "The queue's AWS region. The default is the connection's.")
    private String region = "";

    @UriParam(description = "The S3 bucket for bodies that SQS cannot carry. A missing one is created.")
    private String bucket = "";

    @UriParam(
            label = "consumer",
            defaultValue = "10",
            description = "For how many seconds a received message is hidden. It is renewed until the message is"
                    + " settled, so this is the delay after a crash.")
    private int visibilityTimeout = 10;

    @UriParam(label = "consumer", description = "The URL of a queue that exists, which may be another account's.")
    private @Nullable String queueUrl;

    FuzeSqsEndpoint(String uri, FuzeSqsComponent component, String queue) {
        super(uri, component, Broker.SQS);
        this.component = component;
        this.queue = queue;
    }

    @Override
    protected String place() {
        return "SQS queue " + queue + (region.isEmpty() ? "" : " in " + region);
    }

    @Override
    protected Source openSource() {
        return new SqsSource(this, ensureQueue());
    }

    @Override
    protected Sink newSink() {
        return new SqsSink(this);
    }

    @Override
    protected long backlog() {
        return byUrl().or(() -> SqsQueue.find(clients().sqs(), queue))
                .map(SqsQueue::depth)
                .orElse(0L);
    }

    @Override
    protected void reach() {
        SqsQueue.find(clients().sqs(), queue);
    }

    @Override
    protected void reachAll() {
        reach();
        if (connectionSettings().find("s3Endpoint").isPresent()) {
            new Bucket(clients(), queue).reach();
        }
    }

    SqsQueue ensureQueue() {
        return byUrl().orElseGet(() -> SqsQueue.ensure(clients().sqs(), queue));
    }

    private Optional<SqsQueue> byUrl() {
        return Optional.ofNullable(queueUrl).map(url -> new SqsQueue(clients().sqs(), url));
    }

    Optional<Bucket> bucket() {
        return bucket.isEmpty() ? Optional.empty() : Optional.of(new Bucket(clients(), bucket));
    }

    private AwsClients clients() {
        return component.clients(connectionSettings(), region);
    }

    public String getQueue() {
        return queue;
    }

    public void setQueueUrl(String queueUrl) {
        this.queueUrl = UriText.decode(queueUrl);
    }

    public void setRegion(String region) {
        this.region = UriText.decode(region);
    }

    public void setBucket(String bucket) {
        this.bucket = UriText.decode(bucket);
    }

    public int getVisibilityTimeout() {
        return visibilityTimeout;
    }

    public void setVisibilityTimeout(int visibilityTimeout) {
        this.visibilityTimeout = atLeastOne("visibilityTimeout", visibilityTimeout);
    }
}
