package dev.fuze.broker.sqs;

import dev.fuze.broker.ConnectionSettings;
import dev.fuze.message.Failure;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.component.aws.common.AwsClientBuilderUtil;
import org.apache.camel.component.aws2.sqs.Sqs2Configuration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.client.builder.SdkSyncClientBuilder;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.http.apache.ProxyConfiguration;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;

/** The SQS and S3 clients that the endpoints of one connection and region share. */
final class AwsClients implements AutoCloseable {

    static final Duration CALL = Duration.ofSeconds(8);

    /** Every source holds one for its long poll, so the SDK's 50 would starve the sinks. */
    private static final int HTTP_CONNECTIONS = 4096;

    private static final Set<String> OWN_OPTIONS = Set.of("endpoint", "s3endpoint");

    /** Those options of camel-aws2-sqs that concern a connection. Any other would have no effect. */
    private static final Pattern CAMELS_OPTIONS = Pattern.compile("region|accesskey|secretkey|sessiontoken"
            + "|use(default|profile)credentialsprovider|profilecredentialsname|proxy(host|port|protocol)");

    private final ConnectionSettings connection;
    private final Sqs2Configuration configuration = new Sqs2Configuration();
    private final SqsClient sqs;
    private @Nullable S3Client s3;

    AwsClients(CamelContext context, ConnectionSettings connection, String region) {
        this.connection = connection;
        var options = connection.options();
        if (options.isEmpty()) {
            throw new Failure.Outage("the setting %s or %s is missing"
                    .formatted(connection.nameOf("region"), connection.nameOf("endpoint")));
        }
        options.keySet().removeIf(option -> OWN_OPTIONS.contains(letters(option)));
        for (String option : options.keySet()) {
            if (!CAMELS_OPTIONS.matcher(letters(option)).matches()) {
                throw connection.unknown(option);
            }
        }
        connection.bind(context, configuration, options);
        // Half a key pair must not fall through to whatever credentials the machine has.
        if (connection.find("accessKey").or(() -> connection.find("secretKey")).isPresent()) {
            connection.require("accessKey");
            connection.require("secretKey");
        }
        configuration.setUseSessionCredentials(connection.find("sessionToken").isPresent());
        configuration.setRegion(regionOr(region));
        Optional<URI> address = address("endpoint");
        sqs = AwsClientBuilderUtil.buildClient(configuration, SqsClient::builder, builder -> tune(builder, address));
    }

    SqsClient sqs() {
        return sqs;
    }

    synchronized S3Client s3() {
        if (s3 == null) {
            // The bodies for a private SQS must not go to AWS's S3 by default.
            if (connection.find("endpoint").isPresent()) {
                connection.require("s3Endpoint");
            }
            Optional<URI> address = address("s3Endpoint");
            s3 = AwsClientBuilderUtil.buildClient(configuration, S3Client::builder, builder -> {
                builder.forcePathStyle(address.isPresent());
                tune(builder, address);
            });
        }
        return s3;
    }

    @Override
    public synchronized void close() {
        sqs.close();
        if (s3 != null) {
            s3.close();
        }
    }

    private static String letters(String option) {
        return option.replace(".", "").toLowerCase(Locale.ROOT);
    }

    private String regionOr(String given) {
        String region = given;
        if (region.isEmpty()) {
            region = connection.find("endpoint").isPresent()
                    ? connection.find("region").orElse("us-east-1")
                    : connection.require("region");
        }
        // It becomes a part of a host name.
        if (!region.matches("[a-z0-9-]{1,63}")) {
            throw new Failure.Outage("'" + region + "' is not the name of a region");
        }
        return region;
    }

    private Optional<URI> address(String option) {
        try {
            Optional<URI> address = connection.find(option).map(URI::create);
            if (address.filter(uri -> uri.getScheme() == null || uri.getHost() == null)
                    .isPresent()) {
                throw connection.invalid(option);
            }
            return address;
        } catch (IllegalArgumentException _) {
            throw connection.invalid(option);
        }
    }

    private <B extends AwsClientBuilder<B, ?> & SdkSyncClientBuilder<B, ?>> void tune(
            B builder, Optional<URI> address) {
        address.ifPresent(builder::endpointOverride);
        builder.overrideConfiguration(override -> override.apiCallTimeout(CALL));
        var http = ApacheHttpClient.builder().maxConnections(HTTP_CONNECTIONS);
        if (configuration.getProxyHost() != null) {
            String proxy = "%s://%s:%d"
                    .formatted(
                            configuration.getProxyProtocol(),
                            configuration.getProxyHost(),
                            configuration.getProxyPort());
            http.proxyConfiguration(
                    ProxyConfiguration.builder().endpoint(URI.create(proxy)).build());
        }
        builder.httpClientBuilder(http);
    }
}
