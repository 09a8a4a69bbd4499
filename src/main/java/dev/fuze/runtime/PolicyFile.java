package dev.fuze.runtime;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import dev.fuze.policy.Documents;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.Problems;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A policy in a JSON or YAML file. Only here does {@code {{env:NAME}}} mean anything: a request cannot read Fuze's variables. */
public record PolicyFile(Path path) {

    /** What is wrong with a file. */
    public static final class Invalid extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final transient List<Problems.Problem> problems;

        private Invalid(Path path, InvalidDocumentException cause) {
            super(path + ": " + cause.getMessage());
            problems = cause.problems();
        }

        public List<Problems.Problem> problems() {
            return problems;
        }
    }

    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(json|ya?ml)$");
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{ *env: *([^:}\\s]+) *(?::([^}]*))?}}");

    public static boolean isNamedLikeOne(String name) {
        return EXTENSION.matcher(name).find();
    }

    /** Those in a folder, and in its subfolders, which are clusters. */
    public static List<Path> in(Path folder) {
        return Folders.list(folder, 2, EXTENSION);
    }

    /** The file's name without its extension. */
    public String name() {
        return EXTENSION.matcher(String.valueOf(path.getFileName())).replaceFirst("");
    }

    /** The policy's JSON, with every variable filled in. It is not yet validated. */
    public ObjectNode resolve(Map<String, String> environment) {
        return naming(() -> read(environment, name -> {
            throw new InvalidDocumentException("", "the variable " + name + " is not set");
        }));
    }

    /** The valid policy. A variable that is not set stays as it is written, which suits a secret, and is reported. */
    public Policy withoutSecrets(Map<String, String> environment, Consumer<String> onUnset) {
        return naming(() ->
                PolicyReader.read(Json.bytes(read(environment, onUnset)), null).policy());
    }

    /** Puts this file's name before whatever is wrong. */
    <T> T naming(Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidDocumentException e) {
            throw new Invalid(path, e);
        }
    }

    private ObjectNode read(Map<String, String> environment, Consumer<String> onUnset) {
        byte[] bytes = bytes();
        if (bytes.length == 0) {
            throw new InvalidDocumentException("", "the file is empty");
        }
        ObjectNode tree = Documents.parse(path.toString().matches("(?i).*\\.ya?ml") ? Yaml.toJson(bytes) : bytes);
        fill(
                tree,
                text -> VARIABLE.matcher(text).replaceAll(variable -> {
                    String value = environment.getOrDefault(variable.group(1), variable.group(2));
                    if (value == null) {
                        onUnset.accept(variable.group(1));
                    }
                    return Matcher.quoteReplacement(requireNonNullElse(value, variable.group()));
                }));
        return tree.size() == 1 && tree.get("policy") instanceof ObjectNode wrapped ? wrapped : tree;
    }

    private byte[] bytes() {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(Limits.MESSAGE_BYTES + 1);
            if (bytes.length > Limits.MESSAGE_BYTES) {
                throw new InvalidDocumentException("", Limits.tooLarge("the file"));
            }
            return bytes;
        } catch (IOException _) {
            throw new InvalidDocumentException(
                    "", Files.exists(path) ? "the file cannot be read" : "there is no such file");
        }
    }

    /** After parsing, so that no value can change the policy's shape. */
    private static JsonNode fill(JsonNode node, UnaryOperator<String> filler) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(fill(field.getValue(), filler)));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, fill(array.get(i), filler));
            }
        }
        return node.isTextual() ? TextNode.valueOf(filler.apply(node.textValue())) : node;
    }
}
