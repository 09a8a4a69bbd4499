package dev.fuze.api;

import dev.fuze.component.write.Status;
import dev.fuze.component.write.Terms;
import dev.fuze.component.write.Ticket;
import dev.fuze.component.write.TicketJson;
import dev.fuze.policy.InvalidDocumentException;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.WriterPolicy;
import dev.fuze.runtime.NotFoundException;
import dev.fuze.runtime.Policies;
import dev.fuze.write.Requests;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Write, read, queue, and ask what became of a request. */
record WriterOperations(Policies policies, Requests requests) {

    void addTo(ApiComponent api) {
        for (TransactionRequest.Type type : TransactionRequest.Type.values()) {
            String verb = type.name().toLowerCase(Locale.ROOT);
            api.add(
                    verb,
                    http -> call(http, TransactionRequest.read(http.body()).as(type)));
            api.add(
                    verb + "Async",
                    http -> submit(http, TransactionRequest.read(http.body()).as(type), false));
        }
        api.add("queueRequest", http -> submit(http, TransactionRequest.read(http.body()), true));
        api.add("executeQueued", http -> {
            requests.executeQueued(queuesOf(http));
            return Answer.DONE;
        });
        api.add(
                "requestStatus",
                http -> Map.of(
                        "status",
                        requests.tickets()
                                .find(http.require("fuzeId"))
                                .map(Ticket::status)
                                .orElse(Status.DOES_NOT_EXIST)));
        api.add(
                "request",
                http -> Map.of("transactionRequest", new TicketJson(requests.tickets()).request(ticket(http))));
        api.add("result", http -> {
            Ticket ticket = ticket(http);
            if (!requests.tickets().isSettled(ticket)) {
                throw new NotFoundException(
                        "the request " + ticket.id() + " has no result yet; it is " + ticket.status());
            }
            return result(ticket);
        });
    }

    private Object result(Ticket ticket) {
        return Map.of("transactionResult", new TicketJson(requests.tickets()).result(ticket));
    }

    private Object call(Request http, TransactionRequest request) {
        return result(requests.call(terms(http, request), request));
    }

    private Object submit(Request http, TransactionRequest request, boolean queued) {
        return Map.of("fuzeId", requests.submit(terms(http, request), request, queued));
    }

    /** A repeat goes by the policy of the first, whose database it may be waiting for. */
    private Terms terms(Request http, TransactionRequest request) {
        Terms named = terms(http);
        return Optional.ofNullable(request.fuzeId())
                .flatMap(requests.tickets()::find)
                .flatMap(first -> allTerms(_ -> true)
                        .filter(each -> each.policy().equals(first.policy()))
                        .findAny())
                .orElse(named);
    }

    private Ticket ticket(Request http) {
        String id = http.require("fuzeId");
        return requests.tickets()
                .find(id)
                .orElseThrow(() -> new NotFoundException("there is no request " + id + ", or it has expired"));
    }

    private Terms terms(Request http) {
        if (http.find("name").isEmpty()) {
            return requests.terms(Terms.NO_POLICY, WriterPolicy.DEFAULTS);
        }
        SavedPolicy saved = policies.get(new PolicyId(http.find("cluster").orElse("default"), http.require("name")));
        if (saved.policy() instanceof WriterPolicy policy) {
            return requests.terms(saved.id().toString(), policy);
        }
        throw new InvalidDocumentException(
                "", saved.id() + " is a " + saved.policy().kind() + " policy, not a writer policy");
    }

    /** The queue of requests with no policy, and those of the policies that the path names. */
    private List<Terms> queuesOf(Request http) {
        String named = terms(http).policy();
        return allTerms(id -> named.equals(Terms.NO_POLICY)
                        ? http.find("cluster").map(id.cluster()::equals).orElse(true)
                        : named.equals(id.toString()))
                .toList();
    }

    private Stream<Terms> allTerms(Predicate<PolicyId> wanted) {
        return Stream.concat(
                Stream.of(requests.terms(Terms.NO_POLICY, WriterPolicy.DEFAULTS)),
                policies.all().stream()
                        .filter(saved -> saved.policy() instanceof WriterPolicy && wanted.test(saved.id()))
                        .map(saved -> requests.terms(saved.id().toString(), (WriterPolicy) saved.policy())));
    }
}
