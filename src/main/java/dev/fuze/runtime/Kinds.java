package dev.fuze.runtime;

import dev.fuze.component.FuzeComponent;
import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.distribute.DistributionKind;
import dev.fuze.ingest.IngestKind;
import dev.fuze.message.Failure;
import dev.fuze.policy.Policy;
import dev.fuze.policy.PolicyId;
import dev.fuze.policy.PolicyStatus;
import dev.fuze.policy.SavedPolicy;
import dev.fuze.replicate.ReplicationKind;
import dev.fuze.standing.StandingKind;
import dev.fuze.store.QuarantineEntry;
import dev.fuze.trigger.Relay;
import dev.fuze.trigger.TriggerKind;
import dev.fuze.work.WorkerKind;
import dev.fuze.write.WriterKind;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every policy kind, behind one face. */
final class Kinds {

    private static final Logger LOG = LoggerFactory.getLogger(Kinds.class);
    private static final Duration SERVER_PATIENCE = Duration.ofSeconds(10);

    private final List<PolicyKind<?>> kinds;

    Kinds(FuzeComponent fuze) {
        var standing = new StandingKind(fuze);
        kinds = List.of(
                new Relay(fuze.settings(), fuze.triggers()),
                new TriggerKind(fuze.graphs(), fuze.triggers(), standing::watchedBy),
                new WriterKind(),
                new WorkerKind(fuze.graphs(), fuze.store().shelves()),
                new IngestKind(fuze),
                new DistributionKind(fuze.graphs(), fuze.settings()),
                new ReplicationKind(),
                standing);
    }

    List<RouteGroup> plan(Collection<SavedPolicy> policies) {
        return kinds.stream().flatMap(kind -> plan(kind, policies).stream()).toList();
    }

    private static <P extends Policy> List<RouteGroup> plan(PolicyKind<P> kind, Collection<SavedPolicy> policies) {
        return kind.plan(policies.stream()
                .filter(saved -> (saved.status() != PolicyStatus.INACTIVE || kind.plansInactive())
                        && kind.type().isInstance(saved.policy()))
                .map(saved -> new PolicyKind.Live<>(
                        saved.id(), kind.type().cast(saved.policy()), saved.isActive(), saved.revision()))
                .toList());
    }

    void verify(Policy policy) {
        askServers(() -> of(policy).forEach(kind -> kind.verify(policy)));
    }

    void settle(PolicyId id) {
        askServers(() -> kinds.forEach(kind -> kind.settle(id)));
    }

    void forget(SavedPolicy deleted) {
        askServers(() -> of(deleted.policy()).forEach(kind -> kind.forget(deleted.id(), deleted.policy())));
    }

    void maintain() {
        askServers(() -> kinds.forEach(PolicyKind::maintain));
    }

    boolean drains(Policy policy, String lane) {
        return of(policy).anyMatch(kind -> kind.drains(policy, lane));
    }

    boolean discards(Policy policy, String lane) {
        return of(policy).anyMatch(kind -> kind.discards(lane));
    }

    Set<String> replayLanes(Policy policy, QuarantineEntry entry) {
        return of(policy)
                .flatMap(kind -> kind.replayLanes(policy, entry).stream())
                .collect(Collectors.toSet());
    }

    @SuppressWarnings("unchecked") // the filter checks it
    private Stream<PolicyKind<Policy>> of(Policy policy) {
        return kinds.stream().filter(kind -> kind.type().isInstance(policy)).map(kind -> (PolicyKind<Policy>) kind);
    }

    /** A server that is down, or frozen, neither fails a user's request nor holds it for long. */
    private static void askServers(Runnable work) {
        try {
            CompletableFuture.runAsync(work, Thread::startVirtualThread)
                    .completeOnTimeout(null, SERVER_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof Failure)) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
            LOG.debug("A server could not be asked", e);
        }
    }
}
