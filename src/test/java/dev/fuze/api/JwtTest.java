package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.fuze.testing.Api;
import dev.fuze.testing.TestFuze;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JwtTest {

    @TempDir
    Path folder;

    private final AtomicInteger issuerStatus = new AtomicInteger(200);
    private volatile ECKey key;
    private HttpServer issuer;
    private Properties settings;

    @BeforeEach
    void startIssuer() throws Exception {
        key = newKey("first");
        issuer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/keys", exchange -> {
            exchange.sendResponseHeaders(issuerStatus.get(), 0);
            exchange.getResponseBody().write(new JWKSet(key).toString().getBytes(UTF_8));
            exchange.close();
        });
        issuer.start();
        settings = TestFuze.settings(folder);
        settings.setProperty("fuze.jwt.issuer", "our-issuer");
        settings.setProperty("fuze.jwt.audience", "our-fuze");
        settings.setProperty(
                "fuze.jwt.keys", "http://127.0.0.1:" + issuer.getAddress().getPort() + "/keys");
    }

    @AfterEach
    void stopIssuer() {
        issuer.stop(0);
    }

    @Test
    void shouldAdmitOnlyWhatTheIssuerMeantForThisFuze() throws Exception {
        var hmac = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims().build());
        hmac.sign(new MACSigner(key.toPublicJWK().toJSONString()));
        List<String> refused = List.of(
                sign(key, claims().issuer("another")),
                sign(key, claims().audience("another")),
                sign(key, claims().audience(List.of())),
                sign(key, claims().expirationTime(inMinutes(-2))),
                sign(key, claims().expirationTime(null)),
                sign(key, claims().notBeforeTime(inMinutes(2))),
                sign(newKey("first"), claims()),
                new PlainJWT(claims().build()).serialize(),
                hmac.serialize(),
                "a.b.c");
        try (var fuze = new TestFuze(settings)) {
            var admitted = new Api(fuze.api().url(), sign(key, claims()));
            assertThat(admitted.save(
                                    "a",
                                    "{\"metadata\": {\"pad\": \"" + "x".repeat(1 << 20)
                                            + "\"}, \"maxWriteAttempts\": 3}")
                            .ok()
                            .at("/policy/maxWriteAttempts")
                            .asInt())
                    .isEqualTo(3);
            assertThat(refused).allSatisfy(token -> {
                Api.Reply reply = new Api(fuze.api().url(), token).save("b", "{}");
                assertThat(reply.status()).isEqualTo(401);
                assertThat(reply.text()).doesNotContain("our-");
            });
        }
    }

    @Test
    void shouldFollowARotationOfKeys() throws Exception {
        try (var fuze = new TestFuze(settings)) {
            assertThat(statusFor(fuze)).isEqualTo(200);
            key = newKey("second");
            assertThat(statusFor(fuze)).isEqualTo(200);
        }
    }

    @Test
    void shouldTakeOnlyTheStaticTokenWhileTheIssuerIsDown() throws Exception {
        issuerStatus.set(500);
        try (var fuze = new TestFuze(settings)) {
            assertThat(statusFor(fuze)).isEqualTo(503);
            assertThat(fuze.api().get("forwardingStatus").status()).isEqualTo(200);
        }
    }

    @Test
    void shouldReadKeysFromAFile() throws Exception {
        settings.setProperty(
                "fuze.jwt.keys",
                Files.writeString(folder.resolve("keys.json"), new JWKSet(key).toString())
                        .toString());
        try (var fuze = new TestFuze(settings)) {
            assertThat(statusFor(fuze)).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fuze.jwt.issuer", "fuze.jwt.audience", "fuze.jwt.keys"})
    void shouldNotStartWithHalfTheSettings(String missing) {
        settings.remove(missing);

        assertThatThrownBy(() -> new TestFuze(settings)).hasMessageContaining(missing);
    }

    private int statusFor(TestFuze fuze) throws JOSEException {
        return new Api(fuze.api().url(), sign(key, claims()))
                .get("forwardingStatus")
                .status();
    }

    private static ECKey newKey(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .issuer("our-issuer")
                .audience("our-fuze")
                .expirationTime(inMinutes(5));
    }

    private static Date inMinutes(int minutes) {
        return Date.from(Instant.now().plus(Duration.ofMinutes(minutes)));
    }

    private static String sign(ECKey key, JWTClaimsSet.Builder claims) throws JOSEException {
        var jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build(), claims.build());
        jwt.sign(new ECDSASigner(key));
        return jwt.serialize();
    }
}
