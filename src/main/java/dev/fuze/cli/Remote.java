package dev.fuze.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fuze.message.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which a command finds a running Fuze. Add it with {@code @Mixin}. */
final class Remote {

    private static final Path DEV_JSON = Path.of(".fuze", "dev.json");

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:FUZE_URL}",
            description = "Where Fuze runs. Default: FUZE_URL, or else as in .fuze/dev.json.")
    @Nullable
    String url;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "The API's token. Default: FUZE_TOKEN, which other users cannot see.")
    @Nullable
    String token = System.getenv("FUZE_TOKEN");

    @Option(
            names = "--ca-cert",
            paramLabel = "FILE",
            defaultValue = "${env:FUZE_CA_CERT}",
            description = "The certificates to trust for HTTPS, as PEM. Default: FUZE_CA_CERT, or else the JVM's.")
    @Nullable
    Path authorities;

    boolean isKnown() {
        return url != null || Files.exists(DEV_JSON);
    }

    Client client() {
        if (!isKnown()) {
            throw new Client.Unreachable(
                    "no running Fuze is known: give --url and --token, set FUZE_URL and FUZE_TOKEN,"
                            + " or start 'fuze dev' in this folder");
        }
        JsonNode dev = devJson();
        String address = requireNonNullElse(url, dev.path("url").asText()).replaceFirst("/+$", "");
        if (!address.matches("https?://[^\\s@?#]+")) {
            throw new IllegalArgumentException("the URL must be like http://host:8080 or https://host");
        }
        // The token of dev.json goes to no other server.
        String secret = token == null && address.equals(dev.path("url").asText())
                ? dev.path("token").asText()
                : token;
        if (secret == null || !secret.strip().matches("[ -~]+")) {
            throw new IllegalArgumentException(address + " needs a token of one line: give --token, or set FUZE_TOKEN");
        }
        var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(5));
        if (authorities != null) {
            http.sslContext(trusting(authorities));
        }
        return new Client(http.build(), address, secret.strip());
    }

    private static JsonNode devJson() {
        try {
            return Files.isReadable(DEV_JSON) ? Json.MAPPER.readTree(DEV_JSON.toFile()) : Json.MAPPER.missingNode();
        } catch (IOException _) {
            throw new IllegalArgumentException(DEV_JSON + " is damaged; 'fuze dev' writes it anew");
        }
    }

    private static SSLContext trusting(Path pem) {
        try (InputStream in = Files.newInputStream(pem)) {
            var trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("authority-" + trusted.size(), certificate);
            }
            var managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(trusted);
            var context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException _) {
            throw new IllegalArgumentException(pem + " cannot be read as PEM certificates");
        }
    }
}
