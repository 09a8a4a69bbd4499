package dev.fuze.component.write;

import dev.fuze.broker.BrokerUris;
import dev.fuze.message.Batch;
import dev.fuze.message.Envelope;
import dev.fuze.message.Json;
import dev.fuze.policy.BrokerEndpoint;
import dev.fuze.policy.TransactionRequest;
import dev.fuze.policy.TransactionStatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;

/**
 * What follows a request's statements: quarantine, then actions, then the result's journey, and last the record that it
 * has finished. Each can be repeated, so after a crash the request simply comes by again.
 */
final class Settlement {

    /** Each commit carries the receipts of all that are not yet stored, so those must stay few. */
    private static final int MOST_UNSTORED = 64;

    private static final int MOST_UNSTORED_BYTES = 64 << 10;

    private final RequestRunner runner;
    private final Terms terms;
    private final Consumer<Ticket> runAlone;
    private final Consumer<Ticket> onFinished;
    private final List<Ticket> settled = new ArrayList<>();
    private final List<Ticket> unstored = new ArrayList<>();
    private long unstoredBytes;

    Settlement(RequestRunner runner, Terms terms, Consumer<Ticket> runAlone, Consumer<Ticket> onFinished) {
        this.runner = runner;
        this.terms = terms;
        this.runAlone = runAlone;
        this.onFinished = onFinished;
    }

    void nameBatch(List<Ticket> members) {
        var batch = new Ticket(
                RequestIds.fresh(), terms.policy(), "", Json.bytes(TransactionRequest.EMPTY), TransactionRequest.EMPTY);
        batch.children = members.stream().map(Ticket::id).toList();
        members.forEach(member -> member.batchId = batch.id());
        unstored.add(batch);
    }

    /** Takes tickets whose statements all have outcomes. */
    void settle(List<Ticket> tickets) {
        for (Ticket ticket : tickets) {
            if (!ticket.isFinished()) {
                conclude(ticket);
            }
            settled.add(ticket);
            unstoredBytes += ticket.resultBytes();
        }
        // A read has no receipt, and must not be run again after the writes that follow it.
        if (settled.size() >= MOST_UNSTORED
                || unstoredBytes >= MOST_UNSTORED_BYTES
                || !tickets.getFirst().request().writes()) {
            flush();
        }
    }

    void flush() {
        if (settled.isEmpty()) {
            return;
        }
        sendResults();
        settled.stream().filter(ticket -> !ticket.isFinished()).forEach(unstored::add);
        List<Ticket> finishing = List.copyOf(settled);
        settled.clear();
        runner.tickets().finish(unstored);
        unstored.clear();
        unstoredBytes = 0;
        finishing.forEach(onFinished);
    }

    private void conclude(Ticket ticket) {
        if (ticket.hasFailure()) {
            // From here on the failure stands, even if the statement would pass after a crash.
            runner.tickets().saveProgress(ticket);
            List<Ticket> parts = ticket.parts();
            unstored.addAll(parts);
            runner.quarantine(
                    terms,
                    (parts.isEmpty() ? List.of(ticket) : parts)
                            .stream().filter(Ticket::hasFailure).toList());
        }
        runner.relaySendsOf(terms, ticket);
        var actions = new ArrayList<TransactionStatement>();
        for (int i = 0; i < ticket.size(); i++) {
            actions.addAll(ticket.request()
                    .statements()
                    .get(i)
                    .actionsAfter(ticket.outcomes.get(i).succeeded()));
        }
        if (!actions.isEmpty()) {
            Ticket fresh = ticket.child("actions", ticket.lane, ticket.request().followedBy(actions));
            Ticket followUp = runner.tickets().load(List.of(fresh.id())).getOrDefault(fresh.id(), fresh);
            followUp.owner = ticket.owner;
            runAlone.accept(followUp);
            conclude(followUp);
            unstored.add(followUp);
        }
    }

    /** Through the backlog, so that a destination which is down holds up no write. */
    private void sendResults() {
        var lanes = new LinkedHashMap<BrokerEndpoint, List<Envelope>>();
        for (Ticket ticket : settled) {
            if (!ticket.request().route().isEmpty()) {
                ticket.bind();
                Envelope result = runner.resultOf(ticket);
                ticket.request()
                        .route()
                        .forEach(to -> lanes.computeIfAbsent(to, _ -> new ArrayList<>())
                                .add(result));
            }
        }
        lanes.forEach((to, results) ->
                runner.enqueue(terms.policy(), new Batch(results, BrokerUris.destination(to, terms.policy()))));
    }
}
