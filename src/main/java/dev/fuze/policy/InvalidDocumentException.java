package dev.fuze.policy;

import java.util.List;
import java.util.stream.Collectors;

/** A policy or request that Fuze refuses. The message names each faulty field. */
public final class InvalidDocumentException extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final int MOST_SHOWN = 20;

    private final transient List<Problems.Problem> problems;

    public InvalidDocumentException(String field, String message) {
        this(List.of(new Problems.Problem(field, message)));
    }

    public InvalidDocumentException(List<Problems.Problem> all) {
        super(all.stream().limit(MOST_SHOWN).map(Object::toString).collect(Collectors.joining("; ")));
        problems = all.stream().limit(MOST_SHOWN).toList();
    }

    public List<Problems.Problem> problems() {
        return problems;
    }
}
