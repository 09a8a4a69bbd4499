package dev.fuze.api;

import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.StaticHandler;

/** Serves the console's files, which hold no data and so need no token. */
final class ConsoleFiles {

    private static final String PATH = "/console/";

    /** Vert.x looks in the working directory before the class path, so pom.xml gives the folder a name of our own. */
    private static final String FOLDER = "dev/fuze/api/console";

    private static final String CYTOSCAPE = "META-INF/resources/webjars/cytoscape/3.33.1/dist/cytoscape.esm.min.mjs";

    private static final String CONTENT_SECURITY_POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'");

    private ConsoleFiles() {}

    static boolean owns(String normalizedPath) {
        return normalizedPath.equals("/") || normalizedPath.startsWith(PATH);
    }

    static void serve(Router router) {
        router.get("/").handler(ConsoleFiles::protect).handler(request -> request.reroute(PATH + "index.html"));
        router.get(PATH + "*").handler(ConsoleFiles::protect);
        router.get(PATH + "cytoscape.js").handler(request -> request.response().sendFile(CYTOSCAPE));
        router.get(PATH + "*")
                .handler(StaticHandler.create(FOLDER).setCachingEnabled(false).setIncludeHidden(false));
    }

    private static void protect(RoutingContext request) {
        request.response()
                .putHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Referrer-Policy", "no-referrer")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache");
        request.next();
    }
}
