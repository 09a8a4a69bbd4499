package dev.fuze.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Activity;
import dev.fuze.pipeline.Monitor;
import dev.fuze.pipeline.Quarantine;
import dev.fuze.pipeline.Services;
import dev.fuze.pipeline.Settings;
import dev.fuze.pipeline.Source;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.testing.TestBroker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultComponent;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** A CamelContext with the broker components and nothing else of Fuze; its quarantine is a list. */
public final class Rig implements AutoCloseable {

    public final String policy = "test/" + TestBroker.uniqueName();
    public final List<Rejection> quarantined = new CopyOnWriteArrayList<>();
    public final Settings settings;

    private final Monitor monitor = new Monitor();
    private final CamelContext context = new DefaultCamelContext();
    private final ProducerTemplate template;

    /** What a route does with each batch. */
    @FunctionalInterface
    public interface Step {
        void accept(Batch batch) throws Exception;
    }

    private final class OwnServices extends DefaultComponent implements Services {
        @Override
        protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
            throw new UnsupportedOperationException(uri);
        }

        @Override
        public Settings settings() {
            return settings;
        }

        @Override
        public Monitor monitor() {
            return monitor;
        }

        @Override
        public Quarantine quarantine() {
            return (_, _, _, rejections) -> quarantined.addAll(rejections);
        }
    }

    public Rig(Properties properties, Map<String, String> variables) {
        settings = new Settings(properties, variables);
        context.addComponent("fuze", new OwnServices());
        context.start();
        template = context.createProducerTemplate();
    }

    public Rig(TestBroker broker) {
        this(broker.properties(), Map.of());
    }

    public static ConditionFactory await() {
        return Awaitility.await().atMost(Duration.ofSeconds(40)).pollInterval(Duration.ofMillis(20));
    }

    /** The bodies "1" to "count". */
    public static List<String> numbers(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(Integer::toString).toList();
    }

    public static Envelope envelope(String body) {
        return envelope(body, Map.of());
    }

    public static Envelope envelope(String body, Map<String, Object> sendOptions) {
        String id = "id-" + body.substring(0, Math.min(body.length(), 20));
        return new Envelope(id, body.getBytes(UTF_8), null, "stream", null, Envelope.NO_RULE, sendOptions);
    }

    public static List<Envelope> envelopes(List<String> bodies) {
        return bodies.stream().map(Rig::envelope).toList();
    }

    public static List<String> bodies(List<Envelope> envelopes) {
        return envelopes.stream().map(one -> new String(one.body(), UTF_8)).toList();
    }

    /** Polls and acknowledges until this many messages have come. */
    public static List<Envelope> drain(Source source, int count) {
        var taken = new ArrayList<Envelope>();
        while (taken.size() < count) {
            Batch batch = next(source);
            taken.addAll(batch.envelopes());
            source.acknowledge(batch);
        }
        return taken;
    }

    /** The next batch that is not empty. */
    public static Batch next(Source source) {
        return await().pollInSameThread().pollDelay(Duration.ZERO).until(source::poll, batch -> !batch.isEmpty());
    }

    public String from(BrokerEndpoint endpoint) {
        return BrokerUris.source(endpoint, policy);
    }

    public String to(BrokerEndpoint endpoint) {
        return BrokerUris.destination(endpoint, policy);
    }

    public ConnectedEndpoint endpoint(String uri) {
        return context.getEndpoint(uri, ConnectedEndpoint.class);
    }

    public Source open(String uri) throws Exception {
        return endpoint(uri).openSource();
    }

    /** Sends through the endpoint's producer, and throws what it throws. */
    public void send(String uri, List<Envelope> envelopes) throws Exception {
        sendBody(uri, new Batch(envelopes));
    }

    /** An exchange with no body declares the destination. */
    public void declare(String uri) throws Exception {
        sendBody(uri, null);
    }

    private void sendBody(String uri, Batch body) throws Exception {
        Exchange sent = template.send(uri, exchange -> exchange.getMessage().setBody(body));
        if (sent.getException() != null) {
            throw sent.getException();
        }
    }

    public void route(String uri, Step step) throws Exception {
        RouteBuilder.addRoutes(context, routes -> {
            routes.errorHandler(routes.noErrorHandler());
            routes.from(uri)
                    .process(exchange -> step.accept(exchange.getMessage().getBody(Batch.class)));
        });
    }

    /** Starts a route that keeps what it gets. */
    public List<Envelope> collect(String uri) throws Exception {
        var taken = new CopyOnWriteArrayList<Envelope>();
        route(uri, batch -> taken.addAll(batch.envelopes()));
        return taken;
    }

    public Activity activity() {
        return monitor.of(policy);
    }

    /** What the probes of all started endpoints say. */
    public long backlog() {
        return activity().probes().values().stream()
                .mapToLong(probe -> probe.backlog())
                .sum();
    }

    public List<String> quarantinedIds() {
        return quarantined.stream().map(rejection -> rejection.envelope().id()).toList();
    }

    @Override
    public void close() {
        template.stop();
        context.stop();
    }
}
