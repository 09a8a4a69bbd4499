package dev.fuze.broker;

import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import dev.fuze.pipeline.BatchConsumer;
import dev.fuze.pipeline.BatchEndpoint;
import dev.fuze.pipeline.BatchProducer;
import dev.fuze.pipeline.Sink;
import dev.fuze.pipeline.Source;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Broker;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.camel.Component;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriParam;

/** A topic, exchange or queue behind a named connection. Nothing connects until it is used. */
public abstract class ConnectedEndpoint extends BatchEndpoint {

    private static final int PROBE_SECONDS = 2;

    private final Broker broker;

    @UriParam(description = "Names the fuze.connections.* settings to use. The default is kafka, rabbitmq or sqs.")
    private String connection;

    @UriParam(label = "consumer", defaultValue = "2000", description = "The most messages in a batch.")
    private int batchSize = Limits.BATCH_COUNT;

    protected ConnectedEndpoint(String uri, Component component, Broker broker) {
        super(uri, component);
        this.broker = broker;
        this.connection = broker.defaultConnection();
    }

    /** The topic, exchange or queue in an operator's words. */
    protected abstract String place();

    protected abstract Source openSource() throws Exception;

    /** A sink that connects when it is first used. */
    protected abstract Sink newSink();

    /** The number of messages that wait for this endpoint's consumer. */
    protected abstract long backlog() throws Exception;

    /** Throws if the broker does not answer. */
    protected abstract void reach() throws Exception;

    /** Throws if any server of the connection does not answer, even one that this endpoint does not use. */
    protected void reachAll() throws Exception {
        reach();
    }

    protected int concurrency() {
        return 1;
    }

    @Override
    public final String describe() {
        return connection.equals(broker.defaultConnection()) ? place() : place() + " on connection " + connection;
    }

    @Override
    public Consumer createConsumer(Processor route) throws Exception {
        var consumer = new BatchConsumer(this, route, this::open, () -> probe(this::backlog), concurrency());
        configureConsumer(consumer);
        return consumer;
    }

    @Override
    public Producer createProducer() {
        return new BatchProducer(
                this,
                newSink(),
                () -> probe(() -> {
                    reach();
                    return 0L;
                }));
    }

    public ConnectionSettings connectionSettings() {
        return new ConnectionSettings(services().settings(), connection);
    }

    /** Whatever goes wrong with a broker is an outage that names this endpoint. */
    public Failure.Outage outage(Throwable error) {
        return new Failure.Outage(describe(), error);
    }

    /** Whether a batch of this many messages and bytes takes another. */
    public boolean hasRoom(int count, long bytes) {
        return count < batchSize && bytes < Limits.BATCH_BYTES;
    }

    public String getConnection() {
        return connection;
    }

    public void setConnection(String connection) {
        this.connection = UriText.decode(connection);
    }

    public int getBatchSize() {
        return batchSize;
    }

    public void setBatchSize(int batchSize) {
        this.batchSize = atLeastOne("batchSize", batchSize);
    }

    protected static int atLeastOne(String option, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(option + " must be at least 1");
        }
        return value;
    }

    private Source open() throws InterruptedException {
        try {
            return openSource();
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            throw outage(e);
        }
    }

    private long probe(Callable<Long> question) {
        var answer = new FutureTask<>(question);
        Thread.startVirtualThread(answer);
        try {
            return answer.get(PROBE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw outage(e);
        } catch (TimeoutException _) {
            throw outage(new TimeoutException("no answer within " + PROBE_SECONDS + " seconds"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw outage(e);
        } finally {
            answer.cancel(true);
        }
    }
}
