package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.JWTProcessor;
import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.text.ParseException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tokens that open the API: the static one and, with the {@code fuze.jwt} settings, those that an issuer signs. */
final class Tokens {

    private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);
    private static final String KEYS = "fuze.jwt.keys";
    private static final Pattern SAFE_URL =
            Pattern.compile("https://.+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?/.*");
    private static final int PATIENCE_MILLIS = 5000;
    private static final int LARGEST_KEY_SET_BYTES = 1 << 20;

    private final byte[] token;
    private final @Nullable JWTProcessor<SecurityContext> jwts;

    Tokens(String token, Settings settings) {
        this.token = token.getBytes(UTF_8);
        this.jwts =
                settings.under("fuze.jwt.").values().stream().allMatch(String::isEmpty) ? null : processor(settings);
    }

    boolean isStatic(String given) {
        return !given.isEmpty() && MessageDigest.isEqual(given.getBytes(UTF_8), token);
    }

    boolean mayBeJwt(String given) {
        return jwts != null && given.contains(".");
    }

    /** Empty for a good JWT. The words tell a stranger nothing of the settings. */
    Optional<String> faultOf(String jwt) {
        try {
            requireNonNull(jwts).process(jwt, null);
            return Optional.empty();
        } catch (RateLimitReachedException _) {
            return Optional.of("the token's key is not among those of the issuer that Fuze has");
        } catch (KeySourceException e) {
            LOG.warn("{} cannot be read: {}", KEYS, Failure.describe(e));
            throw new Failure.Outage("the issuer's keys cannot be fetched; Fuze's log has the cause");
        } catch (BadJOSEException e) {
            return Optional.of(
                    "the token is refused: " + String.valueOf(e.getMessage()).replaceFirst(",? must be .*", ""));
        } catch (ParseException | JOSEException _) {
            return Optional.of("the token is wrong");
        }
    }

    private static JWTProcessor<SecurityContext> processor(Settings settings) {
        var issuer = new JWTClaimsSet.Builder()
                .issuer(settings.require("fuze.jwt.issuer"))
                .build();
        var processor = new DefaultJWTProcessor<>();
        processor.setJWTClaimsSetVerifier(
                new DefaultJWTClaimsVerifier<>(settings.require("fuze.jwt.audience"), issuer, Set.of("exp")));
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null));
        // No HMAC: whoever can read the keys could then sign.
        var algorithms = new HashSet<JWSAlgorithm>(JWSAlgorithm.Family.RSA);
        algorithms.addAll(JWSAlgorithm.Family.EC);
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(algorithms, keys(settings.require(KEYS))));
        return processor;
    }

    /** Keys are kept for five minutes, fetched sooner for an unknown key, and outlast a short outage of the issuer. */
    private static JWKSource<SecurityContext> keys(String place) {
        try {
            return JWKSourceBuilder.create(
                            urlOf(place),
                            new DefaultResourceRetriever(PATIENCE_MILLIS, PATIENCE_MILLIS, LARGEST_KEY_SET_BYTES))
                    .refreshAheadCache(false)
                    .outageTolerant(true)
                    .build();
        } catch (IOException | ParseException _) {
            throw new IllegalArgumentException(KEYS + " names no file that holds a JWK set");
        }
    }

    private static URL urlOf(String place) throws IOException, ParseException {
        if (!place.contains("://")) {
            JWKSet.parse(Files.readString(Path.of(place)));
            return Path.of(place).toUri().toURL();
        } else if (!SAFE_URL.matcher(place).matches()) {
            throw new IllegalArgumentException(
                    KEYS + " must be a file or an https URL; plain http is for loopback only");
        }
        return URI.create(place).toURL();
    }
}
