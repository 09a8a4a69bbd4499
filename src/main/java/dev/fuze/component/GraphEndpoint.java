package dev.fuze.component;

import dev.fuze.graph.Graph;
import dev.fuze.message.Ids;
import dev.fuze.pipeline.EndpointUri;
import dev.fuze.pipeline.Probe;
import dev.fuze.pipeline.Settings;
import dev.fuze.pipeline.UriText;
import dev.fuze.policy.Credentials;
import dev.fuze.policy.PolicyId;
import java.util.List;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** A step that works on one database: the one that its options name, or the default. */
public abstract class GraphEndpoint extends FuzeEndpoint {

    @UriParam(description = "The database's Bolt URI. By default, the fuze.neo4j settings are used.")
    private @Nullable String uri;

    @UriParam(description = "The database user.")
    private @Nullable String username;

    @UriParam(description = "The name of the setting that holds the password, which so stays out of URIs and logs.")
    private @Nullable String passwordSetting;

    @UriParam(description = "The database's name. By default, the user's home database.")
    private @Nullable String database;

    protected GraphEndpoint(String endpointUri, FuzeComponent component) {
        super(endpointUri, component);
    }

    /** Adds the options that name a policy's database; null stands for the default. */
    public static EndpointUri on(EndpointUri step, PolicyId policy, @Nullable Credentials credentials) {
        if (credentials == null) {
            return step;
        }
        return step.with("uri", credentials.uri())
                .with("username", credentials.username())
                .with("passwordSetting", credentials.password() == null ? null : passwordSetting(policy, credentials))
                .with("database", credentials.database());
    }

    /** Makes a policy's passwords available under the names that {@link #on} gives them. */
    public static void publishPasswords(Settings settings, PolicyId policy, List<Credentials> databases) {
        for (Credentials credentials : databases) {
            if (credentials.password() != null) {
                settings.put(passwordSetting(policy, credentials), credentials.password());
            }
        }
    }

    private static String passwordSetting(PolicyId policy, Credentials credentials) {
        String account = Ids.digest(credentials.username() + "@" + credentials).substring(0, 6);
        return "fuze.passwords." + policy.slug() + "." + account;
    }

    public void setUri(String uri) {
        this.uri = UriText.decode(uri);
    }

    public void setUsername(String username) {
        this.username = UriText.decode(username);
    }

    public void setPasswordSetting(String passwordSetting) {
        this.passwordSetting = passwordSetting;
    }

    public void setDatabase(String database) {
        this.database = UriText.decode(database);
    }

    protected boolean namesDatabase() {
        return uri != null;
    }

    protected Graph graph() {
        return fuze.graphs().of(credentials());
    }

    protected Credentials credentials() {
        if (uri == null) {
            return fuze.graphs().requireDefault();
        }
        String password = passwordSetting == null ? null : fuze.settings().require(passwordSetting);
        return new Credentials(uri, username, password, database);
    }

    protected String databaseName() {
        return uri == null ? "the default database" : new Credentials(uri, null, null, database).toString();
    }

    /** Fails while the database cannot be reached. */
    protected Probe reachability() {
        return () -> {
            graph().query("RETURN 1", Map.of());
            return 0;
        };
    }
}
