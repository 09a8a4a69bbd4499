package dev.fuze.component.write;

import dev.fuze.component.FuzeComponent;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.support.DefaultProducer;

/** {@code fuze:write} runs each message of a batch as a request, once, and gives a batch of the results. */
@UriEndpoint(scheme = "fuze", syntax = "fuze:write", title = "Fuze write", producerOnly = true)
public final class WriteEndpoint extends RequestEndpoint {

    @UriParam(defaultValue = "true", description = "If false, an empty batch is given. Results are stored either way.")
    private boolean results = true;

    @UriParam(description = "Fails soon on any outage, for a route that then moves the batch to a backlog.")
    private boolean failFast;

    /** The databases whose trouble this step has shown, each by itself. */
    private final Set<String> parts = ConcurrentHashMap.newKeySet();

    public WriteEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setResults(boolean results) {
        this.results = results;
    }

    public void setFailFast(boolean failFast) {
        this.failFast = failFast;
    }

    @Override
    public String describe() {
        return "the requests";
    }

    @Override
    public Producer createProducer() {
        return new DefaultProducer(this) {
            @Override
            public void process(Exchange exchange) throws Exception {
                Batch batch = batchOf(exchange);
                String part = batch.lane().isEmpty() ? describe() : batch.lane();
                if (!batch.isEmpty()) {
                    parts.add(part);
                    exchange.getMessage().setBody(activity().attempt(part, () -> write(batch, exchange)));
                    parts.remove(part);
                }
            }

            @Override
            protected void doStop() {
                parts.forEach(activity()::unwatch);
            }
        };
    }

    private Batch write(Batch batch, Exchange exchange) throws Exception {
        RequestRunner runner = fuze.requests();
        Terms terms = terms();
        List<Ticket> tickets = read(terms, batch, exchange, false);
        Callable<Batch> work = () -> {
            var given = new ArrayList<Envelope>();
            runner.run(terms, tickets, !failFast, ticket -> {
                if (results) {
                    given.add(runner.resultOf(ticket));
                }
                // The rows of a whole batch might not fit in memory.
                ticket.outcomes.replaceAll(Outcome::withoutRows);
            });
            return batch.with(given);
        };
        return !failFast || tickets.isEmpty()
                ? work.call()
                : RequestRunner.await(
                        runner.start(work),
                        () -> runner.requireAnswer(
                                terms.databaseOf(tickets.getFirst().request())));
    }
}
