package dev.fuze.component;

import dev.fuze.message.Batch;
import dev.fuze.pipeline.BatchEndpoint;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.Probe;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultProducer;
import org.jspecify.annotations.Nullable;

/** One step of the {@code fuze:} component. Each is a producer, a consumer or both. */
public abstract class FuzeEndpoint extends BatchEndpoint {

    /** Turns a batch into the next body. */
    @FunctionalInterface
    protected interface Step {
        Object apply(Batch batch, Exchange exchange) throws Exception;
    }

    protected final FuzeComponent fuze;

    protected FuzeEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
        this.fuze = component;
    }

    public static EndpointUri uri(String step, Object policy) {
        return EndpointUri.of("fuze", step).with("policy", policy);
    }

    @Override
    public Producer createProducer() {
        throw new UnsupportedOperationException(describe() + " can only be used in from");
    }

    @Override
    public Consumer createConsumer(Processor route) throws Exception {
        throw new UnsupportedOperationException(describe() + " cannot be used in from");
    }

    /** A producer that shows its step's failures, and its probe's, in the policy's status. */
    protected Producer producer(Step step, @Nullable Probe probe) {
        String part = describe();
        return new DefaultProducer(this) {
            @Override
            public void process(Exchange exchange) throws Exception {
                Batch batch = batchOf(exchange);
                exchange.getMessage().setBody(activity().attempt(part, () -> step.apply(batch, exchange)));
            }

            @Override
            protected void doStart() {
                if (probe != null) {
                    activity().watch(part, probe);
                }
            }

            @Override
            protected void doStop() {
                activity().unwatch(part);
            }
        };
    }
}
