package dev.fuze.api;

import dev.fuze.message.Failure;
import dev.fuze.pipeline.Settings;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.support.jsse.KeyManagersParameters;
import org.apache.camel.support.jsse.KeyStoreParameters;
import org.apache.camel.support.jsse.SSLContextParameters;

/** HTTPS from a certificate chain and its key, in PEM files. */
final class Tls {

    private static final String CERTIFICATE = "fuze.tls.certificate";
    private static final String KEY = "fuze.tls.key";

    private Tls() {}

    /** Any such setting counts, so that a misspelt one is an error and not plain HTTP. */
    static boolean isOn(Settings settings) {
        return !settings.under("fuze.tls.").values().stream().allMatch(String::isEmpty);
    }

    static SSLContextParameters parameters(Settings settings) {
        var pem = new PemKeyCertOptions()
                .addCertValue(read(settings, CERTIFICATE))
                .addKeyValue(read(settings, KEY));
        var store = new KeyStoreParameters();
        try {
            // Vert.x is only needed to read files.
            store.setKeyStore(pem.loadKeyStore(null));
        } catch (Exception e) {
            throw new Failure.Outage(CERTIFICATE + " and " + KEY + " must be PEM files, the key unencrypted", e);
        }
        var keys = new KeyManagersParameters();
        keys.setKeyStore(store);
        keys.setKeyPassword(io.vertx.core.net.impl.KeyStoreHelper.DUMMY_PASSWORD);
        var parameters = new SSLContextParameters();
        parameters.setKeyManagers(keys);
        return parameters;
    }

    private static Buffer read(Settings settings, String setting) {
        String file = settings.require(setting);
        try {
            return Buffer.buffer(Files.readAllBytes(Path.of(file)));
        } catch (IOException _) {
            throw new Failure.Outage("the file that " + setting + " names cannot be read");
        }
    }
}
