package dev.fuze.runtime;

import dev.fuze.message.Failure;
import dev.fuze.message.Json;
import dev.fuze.message.Limits;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.Problems;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns a user's YAML 1.2 into JSON. Jackson's own reader would take an alias for a string. */
final class Yaml {

    private Yaml() {}

    static byte[] toJson(byte[] yaml) {
        var settings = LoadSettings.builder()
                .setSchema(new CoreSchema())
                .setTagConstructors(Map.of(Tag.INT, Yaml::wholeNumber))
                .setAllowNonScalarKeys(true)
                .setCodePointLimit(Limits.MESSAGE_BYTES)
                .build();
        try {
            if (new Load(settings).loadFromInputStream(new ByteArrayInputStream(yaml)) instanceof Map<?, ?> fields) {
                requirePlainKeys(fields, "", 0);
                return Json.bytes(fields);
            }
            throw new InvalidDocumentException("", "the file must hold the fields of one policy");
        } catch (MarkedYamlEngineException e) {
            // The whole message quotes the line, which may hold a password.
            String place = e.getProblemMark()
                    .map(mark -> " at line " + (mark.getLine() + 1) + ", column " + (mark.getColumn() + 1))
                    .orElse("");
            throw new InvalidDocumentException("", "not YAML" + place + ": " + e.getProblem());
        } catch (YamlEngineException e) {
            throw new InvalidDocumentException(
                    "", e.getCause() instanceof IOException ? "not UTF-8 text" : "not YAML: " + Failure.describe(e));
        } catch (StackOverflowError _) {
            throw tooDeep();
        }
    }

    /** A name such as 007 or 0x1F keeps its spelling. */
    private static Object wholeNumber(Node node) {
        String text = ((ScalarNode) node).getValue();
        return text.matches("0|-?[1-9]\\d*") ? new BigInteger(text) : text;
    }

    private static void requirePlainKeys(@Nullable Object value, String path, int depth) {
        if (depth > Limits.NESTING) {
            throw tooDeep();
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                requirePlainKeys(list.get(i), path + "[" + i + "]", depth + 1);
            }
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, child) -> {
                if (key == null || key instanceof Map || key instanceof List) {
                    throw new InvalidDocumentException(
                            path, "has a key that is no text; a value such as \"{{env:NAME}}\" needs its quotes");
                }
                requirePlainKeys(child, Problems.join(path, key.toString()), depth + 1);
            });
        }
    }

    private static InvalidDocumentException tooDeep() {
        return new InvalidDocumentException("", "the YAML is nested deeper than the limit of " + Limits.NESTING);
    }
}
