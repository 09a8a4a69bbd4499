package dev.fuze.devstack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Neo4j Community with Bolt, HTTP and a generated password. */
public final class Neo4jServer extends Server {
    private static final String APOC_VERSION = "5.26.19";

    private final Neo4jRelease release;
    private final Jit jit;
    private final @Nullable Path pluginJar;

    private Neo4jServer(Path dir, Jit jit, Neo4jRelease release, @Nullable Path pluginJar) {
        super(dir);
        this.release = release;
        this.jit = jit;
        this.pluginJar = pluginJar;
    }

    /** Neo4j 5.26 with APOC Core, and with Fuze's plugin if its jar is given. */
    public static Neo4jServer v5(Path dir, Jit jit, @Nullable Path pluginJar) {
        return new Neo4jServer(dir, jit, Neo4jRelease.V5_26, pluginJar);
    }

    /** Neo4j 2026.08 with Fuze's plugin and no APOC. */
    public static Neo4jServer v2026(Path dir, Jit jit, Path pluginJar) {
        return new Neo4jServer(dir, jit, Neo4jRelease.V2026, pluginJar);
    }

    /** Neo4j 3.5 with no plugins. */
    public static Neo4jServer v35(Path dir, Jit jit) {
        return new Neo4jServer(dir, jit, Neo4jRelease.V3_5, null);
    }

    public String boltUri() {
        return "bolt://" + Ports.HOST + ":" + remembered.port("bolt");
    }

    public String httpUri() {
        return "http://" + Ports.HOST + ":" + remembered.port("http");
    }

    public String username() {
        return "neo4j";
    }

    public String password() {
        return remembered.secret("password");
    }

    @Override
    void boot() throws IOException, InterruptedException {
        var classpath = new ArrayList<>(release.jars());
        if (pluginJar != null) {
            classpath.add(install(pluginJar, "fuze.jar"));
        }
        if (release == Neo4jRelease.V5_26) {
            classpath.addAll(installApoc());
        }
        Path conf = dir.resolve("conf");
        PrivateFiles.write(
                conf.resolve("neo4j.conf"), release.settings(remembered.port("bolt"), remembered.port("http")));
        PrivateFiles.write(dir.resolve("data/dbms/auth.ini"), initialUser());
        var process = launch(jit.java(
                classpath,
                "-Xmx2g",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/java.io=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                release.mainClass(),
                "--home-dir=" + dir,
                "--config-dir=" + conf,
                "--console-mode"));
        // The order of these two lines depends on the release.
        process.awaitOutput("Remote interface available");
        process.awaitOutput(" Started.");
    }

    private List<Path> installApoc() throws IOException {
        PrivateFiles.write(dir.resolve("conf/apoc.conf"), "apoc.trigger.enabled=true\n");
        var jars = MavenJars.resolve(
                "org.neo4j.procedure:apoc-core:" + APOC_VERSION, "org.neo4j.procedure:apoc-common:" + APOC_VERSION);
        for (Path jar : jars) {
            String file = jar.getFileName().toString();
            if (file.startsWith("apoc-")) {
                install(jar, file.replace("-" + APOC_VERSION, ""));
            }
        }
        return jars;
    }

    private Path install(Path jar, String file) throws IOException {
        return Files.copy(jar, Files.createDirectories(dir.resolve("plugins")).resolve(file), REPLACE_EXISTING);
    }

    /** What {@code neo4j-admin set-initial-password} writes, without the seconds that its JVM takes. */
    private String initialUser() {
        byte[] salt = remembered.secret("salt").getBytes(UTF_8);
        try {
            var sha256 = MessageDigest.getInstance("SHA-256");
            sha256.update(salt);
            byte[] hash = sha256.digest(password().getBytes(UTF_8));
            var hex = HexFormat.of().withUpperCase();
            return "%s:SHA-256,%s,%s:%n".formatted(username(), hex.formatHex(hash), hex.formatHex(salt));
        } catch (NoSuchAlgorithmException e) {
            throw new DevStackException("Cannot set the password of " + name(), e);
        }
    }
}
