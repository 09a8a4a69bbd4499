package dev.fuze.devstack;

import java.nio.file.Path;
import java.util.List;

/** The releases of Neo4j Community that can be run, and how they differ. */
enum Neo4jRelease {
    // Bolt's quiet period would add ten idle seconds to every shutdown. Fleet discovery broadcasts beyond loopback.
    V3_5("3.5.35", "CommunityEntryPoint", """
            dbms.udc.enabled=false
            dbms.connectors.default_listen_address=127.0.0.1
            dbms.connector.bolt.enabled=true
            dbms.connector.bolt.tls_level=DISABLED
            dbms.connector.bolt.listen_address=:%1$d
            dbms.connector.http.enabled=true
            dbms.connector.http.listen_address=:%2$d
            dbms.connector.https.enabled=false
            dbms.memory.pagecache.size=32m
            """),
    V5_26("5.26.30", "CommunityEntryPoint", Neo4jRelease.SINCE_5 + """
            internal.dbms.bolt.netty_server_shutdown_quiet_period=0
            """),
    V2026("2026.08.1", "Neo4jCommunity", Neo4jRelease.SINCE_5 + """
            internal.dbms.bolt.netty_server_shutdown_quiet_period_duration=0s
            dbms.fleet_manager.enabled=false
            server.fleet_discovery.enabled=false
            """);

    private static final String SINCE_5 = """
            dbms.usage_report.enabled=false
            server.bolt.telemetry.enabled=false
            server.default_listen_address=127.0.0.1
            server.default_advertised_address=127.0.0.1
            server.bolt.enabled=true
            server.bolt.listen_address=:%1$d
            server.bolt.advertised_address=:%1$d
            server.http.enabled=true
            server.http.listen_address=:%2$d
            server.http.advertised_address=:%2$d
            server.memory.pagecache.size=256m
            db.tx_log.preallocate=false
            dbms.security.procedures.unrestricted=apoc.*,fuze.*
            """;

    private final String version;
    private final String entryPoint;
    private final String settings;

    Neo4jRelease(String version, String entryPoint, String settings) {
        this.version = version;
        this.entryPoint = entryPoint;
        this.settings = settings;
    }

    List<Path> jars() {
        return MavenJars.resolve("org.neo4j:neo4j:" + version, "org.neo4j.app:neo4j-server:" + version);
    }

    String mainClass() {
        return "org.neo4j.server." + entryPoint;
    }

    String settings(int boltPort, int httpPort) {
        return settings.formatted(boltPort, httpPort);
    }
}
