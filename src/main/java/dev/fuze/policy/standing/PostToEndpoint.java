package dev.fuze.policy.standing;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.policy.Checked;
import dev.fuze.policy.Problems;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP POST for each result.
 *
 * @param onlyPositiveMatchData sends the data alone, and no cancellations
 */
public record PostToEndpoint(
        String url,
        @Nullable Integer parallelism,
        Boolean onlyPositiveMatchData,
        Map<String, String> headers,
        @Nullable Structure structure)
        implements Output, Checked {

    public PostToEndpoint {
        onlyPositiveMatchData = requireNonNullElse(onlyPositiveMatchData, false);
        headers = requireNonNullElse(headers, Map.of());
    }

    @Override
    public boolean bare() {
        return onlyPositiveMatchData || Output.super.bare();
    }

    /** The URL without its path and query, either of which may be a secret. */
    public String server() {
        URI parsed = URI.create(url);
        return parsed.getScheme() + "://" + parsed.getRawAuthority();
    }

    @Override
    public void check(Problems problems) {
        problems.unless(
                isAccepted(request -> request.uri(URI.create(url))) && !server().contains("@"),
                "url",
                "must be like https://host/path, with any login in an Authorization header");
        headers.forEach((name, value) -> problems.unless(
                isAccepted(request -> request.header(name, value)),
                "headers." + name,
                "cannot be set, or is not a valid header"));
    }

    /** Never shows a secret. */
    @Override
    public String toString() {
        return server();
    }

    private static boolean isAccepted(Consumer<HttpRequest.Builder> setting) {
        try {
            setting.accept(HttpRequest.newBuilder());
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }
}
