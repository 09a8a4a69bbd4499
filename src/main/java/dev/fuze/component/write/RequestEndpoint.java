package dev.fuze.component.write;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.message.Batch;
import dev.fuze.message.Rejection;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.WriterPolicy;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.spi.UriParam;

/** A step that reads its messages as requests. Its database is for those that name none. */
public abstract class RequestEndpoint extends GraphEndpoint {

    private static final String PARSED = "FuzeParsedRequests";

    @UriParam(defaultValue = "10", description = "The attempts that a write gets when it meets conflicts.")
    private int maxWriteAttempts = WriterPolicy.DEFAULT_ATTEMPTS;

    @UriParam(defaultValue = "10", description = "The attempts that a read gets.")
    private int maxReadAttempts = WriterPolicy.DEFAULT_ATTEMPTS;

    @UriParam(defaultValue = "5000", description = "The most statements in a commit that requests share.")
    private int maxBatchSize = Terms.DEFAULT_BATCH_SIZE;

    @UriParam(description = "Lets requests share commits even on a database with triggers.")
    private boolean batches;

    /** Saves the steps of one exchange from parsing the same bytes twice. */
    private record Parsed(Map<byte[], TransactionRequest> byBody) {}

    RequestEndpoint(String uri, FuzeComponent component) {
        super(uri, component);
    }

    public void setMaxWriteAttempts(int maxWriteAttempts) {
        this.maxWriteAttempts = maxWriteAttempts;
    }

    public void setMaxReadAttempts(int maxReadAttempts) {
        this.maxReadAttempts = maxReadAttempts;
    }

    public void setMaxBatchSize(int maxBatchSize) {
        this.maxBatchSize = maxBatchSize;
    }

    public void setBatches(boolean batches) {
        this.batches = batches;
    }

    Terms terms() {
        Credentials database = namesDatabase() ? credentials() : fuze.requests().defaultDatabase();
        return new Terms(getPolicy(), database, maxWriteAttempts, maxReadAttempts, maxBatchSize, batches);
    }

    /** Quarantines the messages that are no requests. */
    List<Ticket> read(Terms terms, Batch batch, Exchange exchange, boolean replayed) {
        Parsed earlier = exchange.getProperty(PARSED, Parsed.class);
        var parsed = new Parsed(new IdentityHashMap<>(batch.size()));
        Function<byte[], TransactionRequest> reader = body -> parsed.byBody()
                .computeIfAbsent(
                        body,
                        _ -> earlier != null && earlier.byBody().containsKey(body)
                                ? earlier.byBody().get(body)
                                : TransactionRequest.read(body));
        var unreadable = new ArrayList<Rejection>();
        List<Ticket> tickets =
                new Intake(terms, fuze.requests().tickets()).read(batch, replayed, reader, unreadable::add);
        quarantine(RequestQuarantine.UNREADABLE, "", unreadable);
        exchange.setProperty(PARSED, parsed);
        return tickets;
    }
}
