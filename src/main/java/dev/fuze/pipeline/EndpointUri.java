package dev.fuze.pipeline;

import org.jspecify.annotations.Nullable;

/** Builds the URI of a Fuze endpoint. Its component reads paths and text options with {@link UriText#decode}. */
public record EndpointUri(String text) {

    public static EndpointUri of(String scheme, String path) {
        return new EndpointUri(scheme + ":" + UriText.path(path));
    }

    /** A null value leaves the option out. */
    public EndpointUri with(String option, @Nullable Object value) {
        if (value == null) {
            return this;
        }
        return new EndpointUri(
                text + (text.contains("?") ? "&" : "?") + option + "=" + UriText.option(value.toString()));
    }
}
