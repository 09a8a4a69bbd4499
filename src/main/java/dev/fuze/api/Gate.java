package dev.fuze.api;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Failure;
import dev.fuze.message.Limits;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;

/** Stands before every route: it asks for the token before a body is read, and gives the router's own errors as JSON. */
final class Gate {

    static final Set<String> OPEN_PATHS = Set.of("/1.0/fuze/status", "/health", "/openapi.json", "/policy.schema.json");
    private static final String BEARER = "Bearer ";

    private final Tokens tokens;

    Gate(Tokens tokens) {
        this.tokens = tokens;
    }

    void guard(Router router) {
        router.route().order(Integer.MIN_VALUE).handler(this::admit).failureHandler(Gate::explain);
        router.route()
                .last()
                .handler(request -> answer(
                        request, Answer.error(404, "there is no such path, or not for this method; see docs/api.md")));
    }

    private void admit(RoutingContext request) {
        String path = request.normalizedPath();
        String token = bearerToken(request);
        if (OPEN_PATHS.contains(path) || ConsoleFiles.owns(path) || OpenApiPage.owns(path) || tokens.isStatic(token)) {
            pass(request);
        } else if (tokens.mayBeJwt(token)) {
            checkJwt(request, token);
        } else {
            refuse(
                    request,
                    token.isEmpty() ? "this needs the header Authorization: Bearer <token>" : "the token is wrong");
        }
    }

    /** The issuer's keys may have to be fetched, which the event loop must not wait for. */
    private void checkJwt(RoutingContext request, String token) {
        request.request().pause();
        request.vertx().executeBlocking(() -> tokens.faultOf(token), false).onComplete(checked -> {
            request.request().resume();
            if (checked.failed()) {
                answer(request, Answer.error(503, Failure.describe(checked.cause())));
            } else {
                checked.result().ifPresentOrElse(fault -> refuse(request, fault), () -> pass(request));
            }
        });
    }

    private static void pass(RoutingContext request) {
        // curl calls its body a form unless told otherwise, and Camel would then take it apart.
        request.request().headers().set(HttpHeaders.CONTENT_TYPE, "application/json");
        request.next();
    }

    private static void refuse(RoutingContext request, String why) {
        request.response().putHeader("WWW-Authenticate", "Bearer");
        answer(request, Answer.error(401, why));
    }

    private static String bearerToken(RoutingContext request) {
        String header = requireNonNullElse(request.request().getHeader(HttpHeaders.AUTHORIZATION), "");
        return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : "";
    }

    private static void explain(RoutingContext request) {
        int status = request.statusCode() < 0 ? 500 : request.statusCode();
        answer(
                request,
                Answer.error(status, status == 413 ? Limits.tooLarge("the request") : "the request could not be read"));
    }

    static void answer(RoutingContext request, Answer answer) {
        if (!request.response().headWritten()) {
            request.response()
                    .setStatusCode(answer.status())
                    .putHeader(HttpHeaders.CONTENT_TYPE, answer.contentType())
                    .end(io.vertx.core.buffer.Buffer.buffer(answer.body()));
        }
    }
}
