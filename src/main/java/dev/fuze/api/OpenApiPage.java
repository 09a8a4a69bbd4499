package dev.fuze.api;

import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import java.util.Map;

/** Serves Swagger UI, which holds no data and so needs no token. It may load nothing from another server. */
final class OpenApiPage {

    private static final String OWN = "dev/fuze/api/openapi/";
    private static final String WEBJAR = "META-INF/resources/webjars/swagger-ui/5.36.0/";

    private static final Map<String, String> FILES = Map.of(
            "/openapi", OWN + "index.html",
            "/openapi/", OWN + "index.html",
            "/openapi/start.js", OWN + "start.js",
            "/openapi/swagger-ui.css", WEBJAR + "swagger-ui.css",
            "/openapi/swagger-ui-bundle.js", WEBJAR + "swagger-ui-bundle.js");

    private static final String CONTENT_SECURITY_POLICY =
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";

    private OpenApiPage() {}

    static boolean owns(String normalizedPath) {
        return FILES.containsKey(normalizedPath);
    }

    static void serve(Router router) {
        FILES.forEach((path, file) -> router.get(path)
                .handler(request -> request.response()
                        .putHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY)
                        .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
                        .sendFile(file)));
    }
}
