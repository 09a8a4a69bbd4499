package dev.fuze.runtime;

import dev.fuze.component.FuzeComponent;
import dev.fuze.pipeline.Settings;
import dev.fuze.store.Backup;
import dev.fuze.write.Requests;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.main.SimpleMain;

/** One Fuze node: a Camel Main, the store, and the policies that run on them. */
public final class FuzeRuntime implements AutoCloseable {

    private final SimpleMain main;
    private final FuzeComponent fuze;
    private final Policies policies;
    private final Folders folders;
    private final Reports reports;
    private final Replication replication;
    private final Trials trials;
    private final Quarantined quarantined;
    private final Requests requests;
    private final Streams streams;
    private final StandingQueries standingQueries;

    /** Opens the store, but starts nothing. */
    public FuzeRuntime(Settings settings) {
        var camel = new DefaultCamelContext();
        fuze = new FuzeComponent(settings);
        camel.addComponent("fuze", fuze);
        main = new SimpleMain(camel);
        main.configure()
                .withName("fuze")
                .withAutoConfigurationEnvironmentVariablesEnabled(false)
                .withStreamCachingEnabled(false)
                .withShutdownTimeout(10)
                .withRoutesIncludePattern("classpath:routes/*.yaml");
        // An application.properties that happens to lie in the working directory is not Fuze's.
        main.setDefaultPropertyPlaceholderLocation("false");

        var kinds = new Kinds(fuze);
        var groups = new RouteGroups(camel);
        policies = new Policies(fuze, kinds, groups);
        folders = new Folders(fuze, policies, groups);
        trials = new Trials(fuze, policies, kinds);
        replication = new Replication(fuze, policies);
        reports = new Reports(fuze, policies, groups);
        streams = new Streams(fuze, policies, reports);
        standingQueries = new StandingQueries(fuze, policies);
        quarantined = new Quarantined(fuze, policies, kinds);
        requests = new Requests(fuze);
    }

    public CamelContext camel() {
        return main.getCamelContext();
    }

    public Policies policies() {
        return policies;
    }

    public Trials trials() {
        return trials;
    }

    public Streams streams() {
        return streams;
    }

    public StandingQueries standingQueries() {
        return standingQueries;
    }

    public Replication replication() {
        return replication;
    }

    public Reports reports() {
        return reports;
    }

    public Quarantined quarantined() {
        return quarantined;
    }

    public Requests requests() {
        return requests;
    }

    public void start() {
        Backup.requireNoUnfinishedRestore(fuze.store());
        requests.recover();
        main.start();
        camel().start();
        folders.loadPolicies();
        policies.start();
        folders.loadRoutes();
    }

    @Override
    public void close() {
        folders.close();
        replication.close();
        policies.close();
        main.stop();
        camel().stop();
        fuze.shutdown();
    }
}
