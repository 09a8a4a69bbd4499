package dev.fuze.policy;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a user saves. The JSON has no type field: {@link PolicyReader} tells the kinds apart by their keys. */
public sealed interface Policy extends Checked
        permits DistributionPolicy, IngestPolicy, StandingPolicy, TriggerPolicy, WorkerPolicy, WriterPolicy {

    /** The user's own notes. Fuze never reads them. */
    @Nullable
    Map<String, Object> metadata();

    /** The kind's name in status, metrics and quarantine. */
    String kind();

    /** Every database that the policy names. */
    List<Credentials> databases();
}
