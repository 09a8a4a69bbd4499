package dev.fuze.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuze.cli.Cli;
import dev.fuze.pipeline.Settings;
import dev.fuze.testing.Api;
import dev.fuze.testing.TestFuze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpsTest {

    @TempDir
    Path folder;

    @Test
    void shouldServeOnlyHttpsToThoseWhoTrustIt() throws Exception {
        Properties settings = TestFuze.settings(folder.resolve("data"));
        KeyStore made = selfSigned();
        Path certificate = pem("CERTIFICATE", made.getCertificate("fuze").getEncoded());
        settings.setProperty("fuze.tls.certificate", certificate.toString());
        settings.setProperty(
                "fuze.tls.key",
                pem("PRIVATE KEY", made.getKey("fuze", "secret".toCharArray()).getEncoded())
                        .toString());

        try (var server = FuzeServer.start(new Settings(settings, Map.of()))) {
            var api = new Api(server.url(), server.token());
            assertThat(Cli.against(api, "policy", "list", "--ca-cert", certificate)
                            .ok())
                    .contains("POLICY");
            assertThat(Cli.against(api, "policy", "list").error(3)).contains("--ca-cert");
            Cli.against(new Api(server.url().replace("https:", "http:"), server.token()), "policy", "list")
                    .error(3);
        }
    }

    @Test
    void shouldNotFallBackToPlainHttp() throws IOException {
        Properties settings = TestFuze.settings(folder.resolve("data"));
        settings.setProperty(
                "fuze.tls.certificate",
                Files.writeString(folder.resolve("empty"), "").toString());
        assertThatThrownBy(() -> new TestFuze(settings)).hasMessageContaining("fuze.tls.key is missing");

        settings.setProperty("fuze.tls.key", folder.resolve("empty").toString());
        assertThatThrownBy(() -> new TestFuze(settings)).hasMessageContaining("must be PEM files");
    }

    private KeyStore selfSigned() throws Exception {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(
                "-genkeypair -alias fuze -keyalg EC -dname CN=fuze -ext san=ip:127.0.0.1 -keystore made.p12 -storepass secret"
                        .split(" ")));
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        return KeyStore.getInstance(folder.resolve("made.p12").toFile(), "secret".toCharArray());
    }

    private Path pem(String label, byte[] content) throws IOException {
        String text = "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content));
        return Files.writeString(folder.resolve(label + ".pem"), text);
    }
}
