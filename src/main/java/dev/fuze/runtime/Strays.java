package dev.fuze.runtime;

import dev.fuze.component.FuzeComponent;
import dev.fuze.message.Failure;
import dev.fuze.message.Rejection;
import dev.fuze.pipeline.Activity;
import dev.fuze.store.Backlogs;
import java.util.function.Predicate;

/** Messages that wait in a lane which no route drains any more. They go to quarantine, where they can be replayed. */
final class Strays {

    private Strays() {}

    static void quarantine(FuzeComponent fuze, String policy, Predicate<String> isDrained, String why) {
        Backlogs backlogs = fuze.store().backlogs();
        for (String lane : backlogs.sizes(policy).keySet()) {
            var cause = new Failure.BadData("Fuze.NoDestination", "it was waiting for " + lane + ", but " + why);
            while (!isDrained.test(lane) && backlogs.size(policy, lane) > 0) {
                Backlogs.Front front = backlogs.peek(policy, lane);
                var strays = front.batch().envelopes().stream()
                        .map(envelope -> new Rejection(envelope, cause))
                        .toList();
                fuze.quarantine().keep(policy, "to " + lane, lane, strays);
                backlogs.remove(policy, lane, front.through());
                fuze.monitor().of(policy).add(Activity.Count.QUARANTINED, strays.size());
            }
        }
    }
}
