package dev.fuze.api;

import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.runtime.NotFoundException;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.WebServerRequest;
import java.util.List;
import java.util.Optional;

/** What an operation may read of a request: its path and query parameters, and its body. Headers steer nothing. */
final class Request {

    private final HttpServerRequest http;
    private final byte[] body;

    Request(HttpServerRequest http, byte[] body) {
        this.http = http;
        this.body = body;
    }

    byte[] body() {
        return body;
    }

    Optional<String> find(String parameter) {
        String inPath = routing().pathParam(parameter);
        return Optional.ofNullable(inPath == null ? http.getParam(parameter) : inPath);
    }

    List<String> all(String parameter) {
        return http.params().getAll(parameter);
    }

    String require(String parameter) {
        return find(parameter).orElseThrow(() -> new InvalidDocumentException(parameter, "is required"));
    }

    long number(String parameter, long fallback, long least, long most) {
        try {
            long value = find(parameter).map(Long::parseLong).orElse(fallback);
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException _) {
            // The same answer as for a number out of range.
        }
        throw new InvalidDocumentException(parameter, "must be a whole number from " + least + " to " + most);
    }

    /** For operations on which a misspelt filter would mean everything. */
    Request allowing(String... parameters) {
        List<String> allowed = List.of(parameters);
        for (String given : routing().queryParams().names()) {
            if (!allowed.contains(given)) {
                throw new InvalidDocumentException(given, "is not a parameter here; there are " + allowed);
            }
        }
        return this;
    }

    private RoutingContext routing() {
        return ((WebServerRequest) http).routingContext();
    }

    /** Quine's requests may name a namespace, and Fuze has only the one. */
    Request inDefaultNamespace() {
        find("namespace").filter(namespace -> !namespace.equals("default")).ifPresent(namespace -> {
            throw new NotFoundException("there is no namespace " + namespace);
        });
        return this;
    }

    PolicyId policy() {
        return new PolicyId(require("cluster"), require("name"));
    }
}
