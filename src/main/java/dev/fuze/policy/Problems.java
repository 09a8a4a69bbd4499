package dev.fuze.policy;

import dev.fuze.cypher.InvalidCypherException;
import dev.fuze.message.Failure;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong with a document, each fault under the path of its field. */
public final class Problems {

    /** A fault, such as {@code forwardingRules[0].multicast.retry} and "must not be negative". */
    public record Problem(String field, String message) {
        @Override
        public String toString() {
            return field.isEmpty() ? message : field + ": " + message;
        }
    }

    private record Field(String name, Method accessor, boolean optional) {}

    /** Found once for each type, since every request is validated. Maps of anything are the user's own affair. */
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .filter(part -> !part.getGenericType().getTypeName().endsWith("java.lang.Object>"))
                    .map(part -> new Field(
                            part.getName(),
                            part.getAccessor(),
                            part.getAnnotatedType().isAnnotationPresent(Nullable.class)))
                    .toList();
        }
    };

    private final String path;
    private final List<Problem> found;

    private Problems(String path, List<Problem> found) {
        this.path = path;
        this.found = found;
    }

    /** Requires every record component that is not {@code @Nullable}, and runs each {@link Checked} record's rules. */
    public static void validate(Object document) {
        var problems = new Problems("", new ArrayList<>());
        problems.walk(document);
        if (!problems.found.isEmpty()) {
            throw new InvalidDocumentException(problems.found);
        }
    }

    public static String join(String path, String field) {
        return path.isEmpty() || field.isEmpty() || field.startsWith("[") ? path + field : path + "." + field;
    }

    public Problems at(String field) {
        return new Problems(join(path, field), found);
    }

    public void add(String field, String message) {
        found.add(new Problem(join(path, field), message));
    }

    public void unless(boolean holds, String field, String message) {
        if (!holds) {
            add(field, message);
        }
    }

    public void requireText(@Nullable String value, String field, String message) {
        unless(value != null && !value.isBlank(), field, message);
    }

    public void checkCypher(String field, Runnable check) {
        try {
            check.run();
        } catch (InvalidCypherException e) {
            add(field, Failure.describe(e));
        }
    }

    private void walk(@Nullable Object value) {
        switch (value) {
            case null -> add("", "is required");
            case Record record -> walkRecord(record);
            case List<?> list -> {
                for (int i = 0; i < list.size(); i++) {
                    at("[" + i + "]").walk(list.get(i));
                }
            }
            case Map<?, ?> map -> map.forEach((key, entry) -> at(key.toString()).walk(entry));
            default -> {}
        }
    }

    private void walkRecord(Record record) {
        int before = found.size();
        for (Field field : FIELDS.get(record.getClass())) {
            Object value = valueOf(record, field);
            if (value != null || !field.optional()) {
                at(field.name()).walk(value);
            }
        }
        if (found.size() == before && record instanceof Checked checked) {
            checked.check(this);
        }
    }

    private static @Nullable Object valueOf(Record record, Field field) {
        try {
            return field.accessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
