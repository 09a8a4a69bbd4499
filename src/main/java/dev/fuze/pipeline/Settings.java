package dev.fuze.pipeline;

import dev.fuze.message.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Fuze's settings. Each is a property, and a {@code FUZE_*} variable that wins over it. */
public final class Settings {

    private final Map<String, String> properties = new ConcurrentHashMap<>();
    private final Map<String, String> variables = new HashMap<>();
    private final Map<String, String> variablesByLetters = new HashMap<>();

    public Settings(Properties given, Map<String, String> environment) {
        given.stringPropertyNames()
                .forEach(name -> properties.put(name, given.getProperty(name).strip()));
        environment.forEach((name, value) -> {
            if (name.startsWith("FUZE_")) {
                variables.put(name, value);
                variablesByLetters.put(letters(name), value);
            }
        });
    }

    public static Properties read(Path file) {
        var properties = new Properties();
        try {
            // An editor's byte order mark would otherwise hide the first setting.
            properties.load(new java.io.StringReader(Files.readString(file).replace("\uFEFF", "")));
        } catch (IOException e) {
            throw new Failure.Outage(file + (Files.exists(file) ? " cannot be read as UTF-8 text" : " does not exist"));
        }
        return properties;
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(variablesByLetters.getOrDefault(letters(name), properties.get(name)))
                .filter(value -> !value.isEmpty());
    }

    /** A missing setting is an outage: nothing is wrong with the messages that wait for it. */
    public String require(String name) {
        return find(name).orElseThrow(() -> new Failure.Outage("the setting " + name + " is missing"));
    }

    public long number(String name, long fallback) {
        try {
            return find(name).map(Long::parseLong).orElse(fallback);
        } catch (NumberFormatException _) {
            throw new IllegalArgumentException("the setting " + name + " must be a whole number");
        }
    }

    /** The settings below a prefix that ends in a dot, without it. A variable's underscores become dots. */
    public Map<String, String> under(String prefix) {
        var found = new TreeMap<String, String>();
        properties.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), find(name).orElse(value));
            }
        });
        String start = variableFor(prefix);
        variables.forEach((name, value) -> {
            if (name.startsWith(start)) {
                found.put(
                        name.substring(start.length()).toLowerCase(Locale.ROOT).replace('_', '.'), value);
            }
        });
        return found;
    }

    /** Policies' passwords become settings, so that a route names them and never holds them. */
    public void put(String name, String value) {
        properties.put(name, value);
    }

    public static String variableFor(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }

    private static String letters(String name) {
        return variableFor(name).replace("_", "");
    }
}
