package dev.fuze.devstack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Properties;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Ports and secrets that are chosen once and kept in a directory, so that its server comes back the same. */
final class Remembered {
    private static final String VERSION = "1";
    private static final String PORT = "port.";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path file;
    private final Properties values = new Properties();

    Remembered(Path dir) {
        file = dir.resolve("remembered.properties");
        if (!Files.exists(file)) {
            values.setProperty("version", VERSION);
            return;
        }
        try (var reader = Files.newBufferedReader(file)) {
            values.load(reader);
        } catch (IOException e) {
            throw new DevStackException("Cannot read " + file, e);
        }
        if (!VERSION.equals(values.getProperty("version"))) {
            throw new DevStackException(file + " is damaged or was written by another version of Fuze");
        }
    }

    int port(String name) {
        return port(name, Ports::pick);
    }

    int port(String name, IntSupplier choice) {
        String port = value(PORT + name, () -> Integer.toString(choice.getAsInt()));
        if (!port.matches("\\d{1,5}") || !Ports.isValid(Integer.parseInt(port))) {
            throw new DevStackException(PORT + name + " in " + file + " is not a port: " + port);
        }
        return Integer.parseInt(port);
    }

    synchronized void changePort(String name, int port) {
        values.setProperty(PORT + name, Integer.toString(port));
        PrivateFiles.write(file, values);
    }

    String secret(String name) {
        return value("secret." + name, () -> {
            byte[] bytes = new byte[16];
            RANDOM.nextBytes(bytes);
            return HexFormat.of().formatHex(bytes);
        });
    }

    void requireFreePorts(String owner) {
        for (String key : values.stringPropertyNames()) {
            if (key.startsWith(PORT)) {
                int port = port(key.substring(PORT.length()));
                if (!Ports.claim(port) && !Ports.isFree(port)) {
                    throw new DevStackException("%s needs port %d, which is in use. Free it, or change %s in %s"
                            .formatted(owner, port, key, file));
                }
            }
        }
    }

    private synchronized String value(String key, Supplier<String> choice) {
        if (!values.containsKey(key)) {
            values.setProperty(key, choice.get());
            PrivateFiles.write(file, values);
        }
        return values.getProperty(key);
    }
}
