package dev.fuze.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fuze.policy.PolicyId;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.runtime.Policies;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Save, retrieve, delete, activate, deactivate, and the lists. */
record PolicyOperations(Policies policies) {

    void addTo(ApiComponent api) {
        api.add(
                "savePolicy",
                request -> Map.of(
                        "policy",
                        policies.save(request.policy(), request.body()).toJson()));
        api.add(
                "retrievePolicy",
                request -> Map.of("policy", policies.get(request.policy()).toJson()));
        api.add(
                "exportPolicy",
                request -> new Answer(
                        200,
                        "application/yaml",
                        policies.export(request.policy()).getBytes(UTF_8)));
        api.add("deletePolicy", change(policies::delete));
        api.add("activatePolicy", change(policies::activate));
        api.add("deactivatePolicy", change(policies::deactivate));
        for (String kind : List.of("distribution", "trigger", "writer", "worker", "orchestrator")) {
            api.add("activePolicies/" + kind, request -> active(kind, request));
        }
    }

    private static Function<Request, Object> change(Consumer<PolicyId> change) {
        return request -> {
            change.accept(request.policy());
            return Answer.DONE;
        };
    }

    private Object active(String kind, Request request) {
        return Map.of(
                "activePolicies",
                policies.all().stream()
                        .filter(saved ->
                                saved.isActive() && saved.policy().kind().equals(kind))
                        .filter(saved -> request.find("cluster")
                                .map(saved.id().cluster()::equals)
                                .orElse(true))
                        .filter(saved -> request.find("name")
                                .map(saved.id().name()::equals)
                                .orElse(true))
                        .map(SavedPolicy::toJson)
                        .toList());
    }
}
