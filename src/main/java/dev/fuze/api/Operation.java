package dev.fuze.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the OpenAPI document says of an operation, beyond the paths that its routes give.
 *
 * @param answer null if it has no body
 * @param query the names of its query parameters
 */
record Operation(
        String summary,
        int status,
        String mediaType,
        @Nullable Shape answer,
        @Nullable Shape body,
        List<String> query) {

    static final String JSON = "application/json";

    static Operation of(String summary, @Nullable Shape answer, String... query) {
        return new Operation(summary, 200, JSON, answer, null, List.of(query));
    }

    static Operation text(String summary, String mediaType) {
        return new Operation(summary, 200, mediaType, Shape.TEXT, null, List.of());
    }

    Operation taking(Shape newBody) {
        return new Operation(summary, status, mediaType, answer, newBody, query);
    }

    Operation withStatus(int newStatus) {
        return new Operation(summary, newStatus, mediaType, answer, body, query);
    }
}
