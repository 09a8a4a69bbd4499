package dev.fuze.runtime;

import dev.fuze.message.Failure;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.RouteConfigurationsBuilder;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** A user's own YAML routes. They are replaced together, since they may call each other. */
final class UserRoutes {

    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.ya?ml$");

    private final ModelCamelContext camel;
    private final RouteGroups groups;
    private final List<RouteBuilder> started = new ArrayList<>();
    private Map<Path, ByteBuffer> working = Map.of();

    UserRoutes(CamelContext camel, RouteGroups groups) {
        this.camel = (ModelCamelContext) camel;
        this.groups = groups;
    }

    static List<Path> in(Path folder) {
        return Folders.list(folder, Integer.MAX_VALUE, EXTENSION);
    }

    /** If one of the files fails, the routes from before run again. */
    void replace(Map<Path, ByteBuffer> files) {
        stop();
        try {
            start(files);
            working = files;
        } catch (RuntimeException e) {
            stop();
            start(working);
            throw e;
        }
    }

    void stop() {
        groups.stop(started.stream()
                .map(builder -> builder.getRouteCollection().getRoutes())
                .toList());
        for (RouteBuilder builder : started) {
            camel.getRestDefinitions().removeAll(builder.getRestCollection().getRests());
            camel.getRouteTemplateDefinitions()
                    .removeAll(builder.getRouteTemplateCollection().getRouteTemplates());
        }
        camel.getRouteConfigurationDefinitions().clear();
        started.clear();
    }

    /** Route configurations come first, since they apply to the routes of every file. */
    @SuppressWarnings("ByteBufferBackingArray") // each wraps a whole array
    private void start(Map<Path, ByteBuffer> files) {
        var builders = new LinkedHashMap<RouteBuilder, Path>();
        files.forEach((file, content) -> naming(file, () -> {
            var resource = ResourceHelper.fromBytes(locationOf(file), content.array());
            for (RoutesBuilder builder : PluginHelper.getRoutesLoader(camel).findRoutesBuilders(resource)) {
                builders.put((RouteBuilder) builder, file);
                if (builder instanceof RouteConfigurationsBuilder configurations) {
                    camel.addRoutesConfigurations(configurations);
                }
            }
        }));
        builders.forEach((builder, file) -> naming(file, () -> {
            groups.requireFreeIds(builder.configureRoutes(camel).getRoutes());
            started.add(builder);
            camel.addRoutes(builder);
        }));
    }

    /** Camel picks a loader by all that follows a name's first dot. */
    private static String locationOf(Path file) {
        String name = EXTENSION.matcher(String.valueOf(file.getFileName())).replaceFirst("");
        return file.resolveSibling(name.replaceAll("\\.(?!kamelet$)", "_") + ".yaml")
                .toString();
    }

    @FunctionalInterface
    private interface Step {
        void run() throws Exception;
    }

    private static void naming(Path file, Step step) {
        try {
            step.run();
        } catch (Exception e) {
            throw new Failure.Outage(file.toString(), e);
        }
    }
}
