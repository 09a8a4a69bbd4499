package dev.fuze.api;

import dev.fuze.runtime.StandingQueries;
import java.util.Map;
import java.util.function.Function;

/** Quine's API for standing queries. */
record StandingOperations(StandingQueries queries) {

    private static final int CREATED = 201;
    private static final int ACCEPTED = 202;

    void addTo(ApiComponent api) {
        Map.<String, Function<Request, Object>>of(
                        "createStanding", this::create,
                        "listStanding", _ -> queries.all(),
                        "getStanding", request -> queries.get(request.require("name")),
                        "deleteStanding", request -> queries.delete(request.require("name")),
                        "addOutput", this::addOutput,
                        "deleteOutput",
                                request -> queries.deleteOutput(request.require("name"), request.require("output")),
                        "propagate", this::propagate)
                .forEach((name, operation) -> api.add(name, request -> operation.apply(request.inDefaultNamespace())));
    }

    private Answer create(Request request) {
        queries.create(request.require("name"), request.body());
        return Answer.empty(CREATED);
    }

    private Answer addOutput(Request request) {
        queries.addOutput(request.require("name"), request.require("output"), request.body());
        return Answer.empty(CREATED);
    }

    private Answer propagate(Request request) {
        queries.propagate(request.find("name"));
        return Answer.empty(ACCEPTED);
    }
}
