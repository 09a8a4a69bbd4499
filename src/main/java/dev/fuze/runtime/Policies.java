package dev.fuze.runtime;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.GraphEndpoint;
import dev.fuze.component.RouteGroup;
import dev.fuze.message.Failure;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyReader;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.trigger.Relay;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Saves policies, and keeps the running routes equal to what the active ones need. */
public final class Policies implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Policies.class);
    private static final String SHELF = "policies";
    private static final long MAINTAIN_EVERY_SECONDS = 3;

    private final FuzeComponent fuze;
    private final Kinds kinds;
    private final RouteGroups groups;
    private final Map<PolicyId, SavedPolicy> policies = new ConcurrentSkipListMap<>();
    private final ScheduledExecutorService background =
            Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().factory());
    private boolean closed;

    Policies(FuzeComponent fuze, Kinds kinds, RouteGroups groups) {
        this.fuze = fuze;
        this.kinds = kinds;
        this.groups = groups;
        fuze.store().shelves().all(SHELF).stream().map(SavedPolicy::decode).forEach(this::register);
        fuze.monitor().onHalt(this::haltSoon);
    }

    synchronized void start() {
        converge();
        var _ = background.scheduleWithFixedDelay(
                this::maintain, MAINTAIN_EVERY_SECONDS, MAINTAIN_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    public Collection<SavedPolicy> all() {
        return List.copyOf(policies.values());
    }

    public SavedPolicy get(PolicyId id) {
        return find(id).orElseThrow(() -> new NotFoundException("there is no policy " + id));
    }

    public Optional<SavedPolicy> find(PolicyId id) {
        return Optional.ofNullable(policies.get(id));
    }

    /** The routes that this policy would run by itself, as YAML. */
    public String export(PolicyId id) {
        return export(get(id));
    }

    /** The policy need not be saved. */
    public String export(SavedPolicy saved) {
        // Kinds of its own, since the running ones remember what they last planned.
        List<RouteGroup> planned = new Kinds(fuze).plan(List.of(saved.with(PolicyStatus.ACTIVE, null)));
        return RouteYaml.of(
                fuze.getCamelContext(),
                planned.stream()
                        .filter(group -> group.serves().contains(saved.id()))
                        .toList());
    }

    public SavedPolicy save(PolicyId id, byte[] json) {
        var submission = PolicyReader.read(json, policies.get(id));
        kinds.verify(submission.policy());
        return change(id, () -> revised(id, submission));
    }

    void verify(Policy policy) {
        kinds.verify(policy);
    }

    /** Saves policies that have been verified, all before any route follows. */
    void saveAll(Map<PolicyId, PolicyReader.Submission> submissions) {
        synchronized (this) {
            submissions.forEach((id, submission) -> store(revised(id, submission)));
            converge();
        }
        submissions.keySet().forEach(kinds::settle);
    }

    private SavedPolicy revised(PolicyId id, PolicyReader.Submission submission) {
        SavedPolicy saved = find(id).map(replaced -> replaced.revise(submission.policy()))
                .orElseGet(() -> SavedPolicy.create(id, submission.policy()));
        PolicyStatus asked = submission.status();
        return asked == null || asked == PolicyStatus.INACTIVE_WITH_ERROR ? saved : saved.with(asked, null);
    }

    public void activate(PolicyId id) {
        change(id, () -> get(id).with(PolicyStatus.ACTIVE, null));
    }

    public void deactivate(PolicyId id) {
        change(id, () -> get(id).with(PolicyStatus.INACTIVE, null));
    }

    public void delete(PolicyId id) {
        deactivate(id);
        SavedPolicy deleted = get(id);
        synchronized (this) {
            Strays.quarantine(
                    fuze, id.toString(), lane -> kinds.discards(deleted.policy(), lane), "its policy was deleted");
            fuze.store().shelves().remove(SHELF, id.toString());
            policies.remove(id);
            fuze.graphs().name(id, List.of());
            converge();
            fuze.monitor().forget(id.toString());
        }
        kinds.forget(deleted);
    }

    /** Gives up on the destinations for which a policy, or the relay, has messages in the store. */
    public synchronized void quarantineBacklog(String owner) {
        Predicate<RouteGroup> drains =
                owner.equals(Relay.NAME) ? Relay::owns : group -> (group.name() + "/").startsWith(owner + "/");
        groups.converge(groups.running().stream().filter(drains.negate()).toList());
        try {
            Strays.quarantine(fuze, owner, _ -> false, "an operator moved it here");
        } finally {
            converge();
        }
    }

    /** Drains and stops all routes. The policies stay as they are in the store. */
    @Override
    public synchronized void close() {
        closed = true;
        background.shutdownNow();
        groups.converge(List.of());
    }

    private SavedPolicy change(PolicyId id, Supplier<SavedPolicy> change) {
        SavedPolicy changed;
        synchronized (this) {
            store(change.get());
            converge();
            changed = get(id);
        }
        kinds.settle(id);
        return changed;
    }

    private void store(SavedPolicy saved) {
        fuze.store().shelves().put(SHELF, saved.id().toString(), saved.encode());
        register(saved);
    }

    private void register(SavedPolicy saved) {
        GraphEndpoint.publishPasswords(
                fuze.settings(), saved.id(), saved.policy().databases());
        fuze.monitor().of(saved.id().toString()).setKind(saved.policy().kind());
        fuze.graphs().name(saved.id(), saved.policy().databases());
        policies.put(saved.id(), saved);
    }

    private void converge() {
        if (closed) {
            throw new Failure.Outage("Fuze is shutting down");
        }
        groups.converge(kinds.plan(policies.values()))
                .forEach((group, cause) -> group.serves().stream()
                        .filter(id -> id.toString().equals(group.name()))
                        .forEach(id -> store(get(id).with(
                                        PolicyStatus.INACTIVE_WITH_ERROR, "its routes could not start: " + cause))));
        for (SavedPolicy saved : policies.values()) {
            try {
                if (!fuze.store().backlogs().sizes(saved.id().toString()).isEmpty()) {
                    Strays.quarantine(
                            fuze,
                            saved.id().toString(),
                            lane -> kinds.drains(saved.policy(), lane),
                            "its policy no longer has that destination");
                }
            } catch (Failure.Outage e) {
                LOG.debug("Stray messages stay in the backlog for now", e);
            }
        }
    }

    private void maintain() {
        try {
            kinds.maintain();
            synchronized (this) {
                converge();
            }
        } catch (RuntimeException e) {
            LOG.debug("Maintenance will be tried again", e);
        }
    }

    /** A route cannot wait for its own end, so another thread stops it. */
    private void haltSoon(String policy, String cause) {
        policies.values().stream()
                .filter(saved -> saved.isActive() && saved.id().toString().equals(policy))
                .forEach(seen -> Thread.startVirtualThread(() -> halt(seen, cause)));
    }

    private synchronized void halt(SavedPolicy seen, String cause) {
        if (!closed && seen.equals(policies.get(seen.id()))) {
            LOG.error("{} has stopped: {}", seen.id(), cause);
            store(seen.with(PolicyStatus.INACTIVE_WITH_ERROR, cause));
            converge();
        }
    }
}
