package dev.fuze.component.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.broker.ConnectionSettings;
import dev.fuze.message.Ids;
import dev.fuze.message.Json;
import dev.fuze.pipeline.Settings;
import dev.fuze.policy.Broker;
import dev.fuze.policy.IngestPolicy;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.ingest.IngestSource.AwsCredentials;
import dev.fuze.policy.ingest.IngestSource.AwsRegion;
import dev.fuze.policy.ingest.IngestSource.S3Ingest;
import dev.fuze.policy.ingest.IngestSource.SQSIngest;
import dev.fuze.policy.ingest.IngestSource.ServerSentEventsIngest;
import dev.fuze.policy.ingest.KafkaIngest;
import dev.fuze.policy.ingest.SourceSecrets;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the servers and secrets in a stream's definition into settings, so that its routes only name them. */
public record SourceConnections(Settings settings) {

    private static final String AWS = Broker.SQS.defaultConnection();
    private static final Pattern AWS_HOST = Pattern.compile("sqs\\.([a-z0-9-]+)\\.amazonaws\\.com(\\.cn)?");

    /** Keeps a connection's name from being a digest against which a password could be guessed. */
    private static final String SALT = UUID.randomUUID().toString();

    /** The setting that holds the URL, if any part of it is masked. */
    public @Nullable String urlSetting(PolicyId policy, ServerSentEventsIngest source) {
        if (SourceSecrets.maskUrl(source.url()).equals(source.url())) {
            return null;
        }
        String name = "fuze.passwords." + policy.slug() + ".url";
        settings.put(name, source.url());
        return name;
    }

    public String of(KafkaIngest source) {
        var properties = new HashMap<String, @Nullable String>();
        properties.put("security.protocol", source.securityProtocol().name());
        properties.put("ssl.keystore.password", source.sslKeystorePassword());
        properties.put("ssl.truststore.password", source.sslTruststorePassword());
        properties.put("ssl.key.password", source.sslKeyPassword());
        KafkaIngest.Login login = source.saslJaasConfig();
        if (login != null) {
            boolean plain = login.type().equals("PlainLogin");
            properties.put("sasl.mechanism", plain ? "PLAIN" : "SCRAM-SHA-256");
            properties.put(
                    "sasl.jaas.config",
                    "org.apache.kafka.common.security.%s required username=%s password=%s;"
                            .formatted(
                                    plain ? "plain.PlainLoginModule" : "scram.ScramLoginModule",
                                    quoted(login.username()),
                                    quoted(login.password())));
        }
        properties.putAll(source.kafkaProperties());
        var options = new TreeMap<>(Map.of("brokers", source.bootstrapServers().strip()));
        properties.forEach((name, value) -> {
            if (value != null) {
                options.put("additionalProperties." + name, value);
            }
        });
        // Under this name it is checked first, since Kafka's own complaint about it may quote the password.
        Optional.ofNullable(properties.get("sasl.jaas.config"))
                .ifPresent(given -> options.put("saslJaasConfig", given));
        return publish(options);
    }

    /** The configured keys sign requests for AWS and for the configured server, and for no other. */
    public String of(SQSIngest source) {
        URI url = URI.create(source.queueUrl());
        Matcher aws = AWS_HOST.matcher(url.getHost());
        String server = url.getScheme() + "://" + url.getRawAuthority();
        Optional<String> configured =
                new ConnectionSettings(settings, AWS).find("endpoint").map(given -> given.replaceFirst("/$", ""));
        boolean isConfigured = configured.map(server::equals).orElse(aws.matches());
        if (!isConfigured && source.credentials() == null) {
            throw new InvalidDocumentException(
                    IngestPolicy.SOURCE + ".credentials",
                    "is required, since queueUrl is not on the server of the connection " + AWS);
        }
        Map<String, String> options = isConfigured ? configuredAws() : new TreeMap<>();
        if (aws.matches()) {
            options.put("region", aws.group(1));
        } else {
            options.put("endpoint", server);
        }
        return publish(with(options, source.credentials(), source.region()));
    }

    public String of(S3Ingest source) {
        Map<String, String> options = with(configuredAws(), source.credentials(), source.region());
        if (options.keySet().stream().noneMatch(List.of("region", "endpoint")::contains)) {
            throw new InvalidDocumentException(
                    IngestPolicy.SOURCE + ".region", "is required, since the connection " + AWS + " has none");
        }
        return source.credentials() == null && source.region() == null ? AWS : publish(options);
    }

    /** Properties and variables spell an option differently. */
    private Map<String, String> configuredAws() {
        var options = new TreeMap<String, String>();
        new ConnectionSettings(settings, AWS)
                .options()
                .forEach((name, value) -> options.put(name.replace(".", "").toLowerCase(Locale.ROOT), value));
        Map.of(
                        "accesskey",
                        "accessKey",
                        "secretkey",
                        "secretKey",
                        "sessiontoken",
                        "sessionToken",
                        "s3endpoint",
                        "s3Endpoint")
                .forEach((plain, spelt) ->
                        Optional.ofNullable(options.remove(plain)).ifPresent(value -> options.put(spelt, value)));
        return options;
    }

    private static Map<String, String> with(
            Map<String, String> options, @Nullable AwsCredentials keys, @Nullable AwsRegion region) {
        if (keys != null) {
            options.keySet().removeIf(name -> name.equals("sessionToken") || name.contains("credentialsprovider"));
            options.put("accessKey", keys.accessKeyId());
            options.put("secretKey", keys.secretAccessKey());
        }
        if (region != null) {
            options.put("region", region.region());
        }
        return options;
    }

    /** Streams with the same options share a connection. */
    private String publish(Map<String, String> options) {
        var connection = new ConnectionSettings(
                settings,
                "ingest-"
                        + Ids.digest(SALT.getBytes(UTF_8), Json.bytes(options)).substring(0, 10));
        options.forEach((option, value) -> settings.put(connection.nameOf(option), value));
        return connection.name();
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
