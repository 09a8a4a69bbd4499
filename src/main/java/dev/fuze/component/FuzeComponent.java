package dev.fuze.component;

import dev.fuze.component.ingest.AppendEndpoint;
import dev.fuze.component.ingest.Cursors;
import dev.fuze.component.ingest.DocumentEndpoint;
import dev.fuze.component.ingest.EventsEndpoint;
import dev.fuze.component.ingest.IngestEndpoint;
import dev.fuze.component.ingest.LiveStreams;
import dev.fuze.component.ingest.NumbersEndpoint;
import dev.fuze.component.replica.ApplyEndpoint;
import dev.fuze.component.standing.BareEndpoint;
import dev.fuze.component.standing.EnrichEndpoint;
import dev.fuze.component.standing.LiveResults;
import dev.fuze.component.standing.MatchEndpoint;
import dev.fuze.component.standing.PostEndpoint;
import dev.fuze.component.standing.PrintEndpoint;
import dev.fuze.component.standing.ResultsEndpoint;
import dev.fuze.component.write.RequestRunner;
import dev.fuze.component.write.RequestsEndpoint;
import dev.fuze.component.write.WriteEndpoint;
import dev.fuze.graph.Graphs;
import dev.fuze.pipeline.Monitor;
import dev.fuze.pipeline.Quarantine;
import dev.fuze.pipeline.Services;
import dev.fuze.pipeline.Settings;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.store.Store;
import dev.fuze.store.sqlite.SqliteStore;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/** The {@code fuze:} component. It owns what endpoints share, and opens the store only when one needs it. */
@Component("fuze")
public final class FuzeComponent extends DefaultComponent implements Services {

    private final Monitor monitor = new Monitor();
    private final Set<String> relayedDatabases = ConcurrentHashMap.newKeySet();
    private final LiveStreams liveStreams = new LiveStreams();
    private final LiveResults liveResults = new LiveResults();
    private @Nullable Settings settings;
    private @Nullable Graphs graphs;
    private @Nullable Store store;
    private @Nullable RequestRunner requests;
    private @Nullable Cursors cursors;
    private @Nullable TriggerInstaller triggers;

    /** Reads the settings from Camel's properties and the environment. */
    public FuzeComponent() {}

    public FuzeComponent(Settings settings) {
        this.settings = settings;
    }

    public static FuzeComponent of(CamelContext context) {
        return context.getComponent("fuze", FuzeComponent.class);
    }

    /** Camel would otherwise turn each plus sign of a query into a space. */
    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String step, Map<String, Object> options) throws Exception {
        Endpoint endpoint = switch (step) {
            case "filter" -> new FilterEndpoint(uri, this, options);
            case "work" -> new WorkEndpoint(uri, this);
            case "schedule" -> new ScheduleEndpoint(uri, this);
            case "requests" -> new RequestsEndpoint(uri, this);
            case "write" -> new WriteEndpoint(uri, this);
            case "apply" -> new ApplyEndpoint(uri, this);
            case "select" -> new SelectEndpoint(uri, this);
            case "backlog" -> new BacklogEndpoint(uri, this);
            case "outbox" -> new OutboxEndpoint(uri, this);
            case "lanes" -> new LanesEndpoint(uri, this);
            case "changes" -> new ChangesEndpoint(uri, this);
            case "send" -> new SendEndpoint(uri, this);
            case "ingest" -> new IngestEndpoint(uri, this);
            case "document" -> new DocumentEndpoint(uri, this);
            case "numbers" -> new NumbersEndpoint(uri, this);
            case "events" -> new EventsEndpoint(uri, this);
            case "append" -> new AppendEndpoint(uri, this);
            case "triggers" -> new TriggersEndpoint(uri, this);
            case "match" -> new MatchEndpoint(uri, this);
            case "results" -> new ResultsEndpoint(uri, this);
            case "enrich" -> new EnrichEndpoint(uri, this);
            case "bare" -> new BareEndpoint(uri, this);
            case "post" -> new PostEndpoint(uri, this);
            case "print" -> new PrintEndpoint(uri, this);
            default -> throw new IllegalArgumentException("fuze:" + step + " is not a step; see docs/component.md");
        };
        setProperties(endpoint, options);
        return endpoint;
    }

    @Override
    public synchronized Settings settings() {
        if (settings == null) {
            settings = new Settings(getCamelContext().getPropertiesComponent().loadProperties(), System.getenv());
        }
        return settings;
    }

    public synchronized Graphs graphs() {
        if (graphs == null) {
            graphs = new Graphs(settings());
        }
        return graphs;
    }

    public synchronized Store store() {
        if (store == null) {
            store = new SqliteStore(settings());
        }
        return store;
    }

    public synchronized RequestRunner requests() {
        if (requests == null) {
            requests = new RequestRunner(this);
        }
        return requests;
    }

    public synchronized Cursors cursors() {
        if (cursors == null) {
            cursors = new Cursors(store().shelves());
        }
        return cursors;
    }

    public LiveResults liveResults() {
        return liveResults;
    }

    public LiveStreams liveStreams() {
        return liveStreams;
    }

    public synchronized TriggerInstaller triggers() {
        if (triggers == null) {
            triggers = new TriggerInstaller(graphs(), store().shelves());
        }
        return triggers;
    }

    /** The databases whose outbox has a reader. Two readers would send everything twice. */
    Set<String> relayedDatabases() {
        return relayedDatabases;
    }

    @Override
    public Monitor monitor() {
        return monitor;
    }

    @Override
    public Quarantine quarantine() {
        return (policy, step, lane, rejections) -> store().quarantine()
                .add(rejections.stream()
                        .map(rejection ->
                                QuarantineEntry.of(policy, monitor.of(policy).kind(), step, lane, rejection))
                        .toList());
    }

    @Override
    protected synchronized void doShutdown() throws Exception {
        super.doShutdown();
        if (requests != null) {
            requests.close();
        }
        if (graphs != null) {
            graphs.close();
        }
        if (store != null) {
            store.close();
        }
    }
}
