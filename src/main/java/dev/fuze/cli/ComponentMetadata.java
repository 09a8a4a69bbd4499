package dev.fuze.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.tooling.model.ComponentModel;
import org.apache.camel.tooling.model.ComponentModel.EndpointOptionModel;
import org.apache.camel.tooling.model.JsonMapper;
import org.apache.camel.tooling.model.SupportLevel;
import org.apache.camel.util.StringHelper;

/**
 * Run by the build: writes the files with which Camel's tools complete and check our endpoints, from their annotations.
 * Camel's own Maven plugin allows one endpoint class for a scheme, and {@code fuze:} has one for each step.
 */
public final class ComponentMetadata {

    private static final Map<Class<?>, String> TYPES = Map.of(
            boolean.class,
            "boolean",
            Boolean.class,
            "boolean",
            int.class,
            "integer",
            Integer.class,
            "integer",
            long.class,
            "integer",
            Long.class,
            "integer");

    private ComponentMetadata() {}

    /** Takes the folder of compiled classes, and the project's version. */
    public static void main(String[] arguments) throws IOException {
        Path classes = Path.of(arguments[0]);
        Path services = classes.resolve("META-INF/services/org/apache/camel");
        var byScheme = endpointsIn(classes).stream()
                .collect(Collectors.groupingBy(type -> about(type).scheme(), TreeMap::new, Collectors.toList()));
        for (var scheme : byScheme.entrySet()) {
            ComponentModel model = describe(scheme.getValue());
            String service = Files.readString(services.resolve("component").resolve(scheme.getKey()));
            model.setJavaType(StringHelper.after(service, "class=").strip());
            model.setVersion(arguments[1]);
            Path folder = classes.resolve("META-INF")
                    .resolve(model.getJavaType().replace('.', '/'))
                    .resolveSibling("");
            Files.writeString(
                    Files.createDirectories(folder).resolve(scheme.getKey() + ".json"),
                    JsonMapper.createParameterJsonSchema(model));
        }
        Files.writeString(
                services.resolve("component.properties"),
                "components=%s\ngroupId=dev.fuze\nartifactId=fuze\nversion=%s\n"
                        .formatted(String.join(" ", byScheme.keySet()), arguments[1]));
    }

    private static List<Class<?>> endpointsIn(Path classes) throws IOException {
        try (Stream<Path> files = Files.walk(classes)) {
            return files.map(file -> classes.relativize(file).toString())
                    .filter(name -> name.endsWith("Endpoint.class"))
                    .sorted()
                    .<Class<?>>map(name -> Class.forName(
                            ComponentMetadata.class.getModule(),
                            name.replace(".class", "").replaceAll("[/\\\\]", ".")))
                    .filter(type -> type.isAnnotationPresent(UriEndpoint.class))
                    .toList();
        }
    }

    private static ComponentModel describe(List<Class<?>> endpoints) {
        UriEndpoint first = about(endpoints.getFirst());
        boolean hasSteps = endpoints.size() > 1;
        var options = new LinkedHashMap<String, EndpointOptionModel>();
        if (hasSteps) {
            EndpointOptionModel step = option("step", "path", String.class, "What the endpoint does.");
            step.setEnums(
                    endpoints.stream().map(ComponentMetadata::stepOf).sorted().toList());
            options.put("step", step);
        }
        for (Class<?> endpoint : endpoints) {
            for (Class<?> type = endpoint; type != null && type != DefaultEndpoint.class; type = type.getSuperclass()) {
                String onlyFor = hasSteps && type == endpoint ? "For " + stepOf(endpoint) + ": " : "";
                Stream.of(type.getDeclaredFields())
                        .flatMap(field -> optionOf(field, onlyFor).stream())
                        .forEach(option -> options.merge(option.getName(), option, ComponentMetadata::merge));
            }
        }
        var model = new ComponentModel();
        model.setName(first.scheme());
        model.setScheme(first.scheme());
        model.setSyntax(hasSteps ? first.scheme() + ":step" : first.syntax());
        model.setTitle(hasSteps ? "Fuze" : first.title());
        model.setDescription("Moves batches of messages between Neo4j and brokers, and loses none.");
        model.setLabel("database,messaging");
        model.setSupportLevel(SupportLevel.Preview);
        model.setRemote(true);
        model.setGroupId("dev.fuze");
        model.setArtifactId("fuze");
        options.values().forEach(model::addEndpointOption);
        return model;
    }

    private static Optional<EndpointOptionModel> optionOf(Field field, String onlyFor) {
        UriPath path = field.getAnnotation(UriPath.class);
        if (path != null) {
            return Optional.of(option(field.getName(), "path", field.getType(), path.description()));
        }
        return Optional.ofNullable(field.getAnnotation(UriParam.class)).map(parameter -> {
            String name = parameter.name().isEmpty() ? field.getName() : parameter.name();
            EndpointOptionModel option = option(name, "parameter", field.getType(), onlyFor + parameter.description());
            option.setLabel(parameter.label());
            option.setSecret(parameter.secret());
            option.setDefaultValue(parameter.defaultValue().isEmpty() ? null : parameter.defaultValue());
            option.setMultiValue(parameter.multiValue());
            option.setPrefix(parameter.prefix().isEmpty() ? null : parameter.prefix());
            return option;
        });
    }

    private static EndpointOptionModel option(String name, String kind, Class<?> type, String description) {
        var option = new EndpointOptionModel();
        option.setName(name);
        option.setKind(kind);
        option.setRequired(kind.equals("path"));
        option.setGroup("common");
        option.setDisplayName(StringHelper.capitalize(name));
        option.setDescription(description);
        option.setType(type.isEnum() ? "enum" : TYPES.getOrDefault(type, "string"));
        option.setJavaType(option.getType().equals("string") ? String.class.getName() : type.getName());
        if (type.isEnum()) {
            option.setEnums(
                    Arrays.stream(type.getEnumConstants()).map(Object::toString).toList());
        }
        return option;
    }

    /** Steps may share an option's name, each with its own meaning. */
    private static EndpointOptionModel merge(EndpointOptionModel first, EndpointOptionModel second) {
        if (!first.getDescription().contains(second.getDescription())) {
            first.setDescription(first.getDescription() + " " + second.getDescription());
            if (!first.getType().equals(second.getType()) || !Objects.equals(first.getEnums(), second.getEnums())) {
                first.setType("string");
                first.setEnums(null);
            }
            first.setLabel("");
        }
        return first;
    }

    private static String stepOf(Class<?> endpoint) {
        return StringHelper.after(about(endpoint).syntax(), ":");
    }

    private static UriEndpoint about(Class<?> endpoint) {
        return requireNonNull(endpoint.getAnnotation(UriEndpoint.class));
    }
}
