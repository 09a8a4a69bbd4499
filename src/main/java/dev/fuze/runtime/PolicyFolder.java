package dev.fuze.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.fuze.message.Json;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.store.Shelves;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Makes the saved policies follow a folder of files. */
record PolicyFolder(Policies policies, Shelves shelves) {

    private static final String SHELF = "policy files";
    private static final int FORMAT = 1;

    /** A policy that came from a file. */
    private record Origin(int format, String policy) {}

    /** One bad file changes nothing. A policy whose file has gone is deactivated, and keeps its messages. */
    void load(Path folder) {
        var files = new TreeMap<PolicyId, Path>();
        var changes = new TreeMap<PolicyId, PolicyReader.Submission>();
        for (Path path : PolicyFile.in(folder)) {
            var file = new PolicyFile(path);
            String cluster = folder.equals(path.getParent())
                    ? "default"
                    : folder.relativize(path).getName(0).toString();
            PolicyId id = file.naming(() -> new PolicyId(cluster, file.name()));
            Path other = files.put(id, path);
            if (other != null) {
                throw new IllegalArgumentException(other + " and " + path + " are both the policy " + id);
            }
            file.naming(() -> changeOf(id, file)).ifPresent(change -> changes.put(id, change));
        }
        List<PolicyId> known = shelves.all(SHELF).stream()
                .map(stored -> PolicyId.parse(Json.read(stored, Origin.class).policy()))
                .toList();
        List<PolicyId> gone =
                known.stream().filter(id -> !files.containsKey(id)).toList();
        gone.forEach(id -> policies.find(id)
                .ifPresent(
                        saved -> changes.put(id, new PolicyReader.Submission(saved.policy(), PolicyStatus.INACTIVE))));

        files.keySet().stream()
                .filter(id -> !known.contains(id))
                .forEach(id -> shelves.put(SHELF, id.toString(), Json.bytes(new Origin(FORMAT, id.toString()))));
        policies.saveAll(changes);
        gone.forEach(id -> shelves.remove(SHELF, id.toString()));
    }

    private Optional<PolicyReader.Submission> changeOf(PolicyId id, PolicyFile file) {
        Optional<SavedPolicy> saved = policies.find(id);
        var read = PolicyReader.read(Json.bytes(file.resolve(System.getenv())), saved.orElse(null));
        PolicyStatus status = requireNonNullElse(read.status(), PolicyStatus.ACTIVE);
        if (saved.filter(same -> same.policy().equals(read.policy()) && same.status() == status)
                .isPresent()) {
            return Optional.empty();
        }
        policies.verify(read.policy());
        return Optional.of(new PolicyReader.Submission(read.policy(), status));
    }
}
