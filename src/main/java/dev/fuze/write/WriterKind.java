package dev.fuze.write;

import dev.fuze.component.PolicyKind;
import dev.fuze.component.RouteGroup;
import dev.fuze.policy.WriterPolicy;
import java.util.List;

/** The Writer: requests from REST and from a policy's request endpoints. */
public final class WriterKind implements PolicyKind<WriterPolicy> {

    @Override
    public Class<WriterPolicy> type() {
        return WriterPolicy.class;
    }

    @Override
    public List<RouteGroup> plan(List<Live<WriterPolicy>> policies) {
        return List.of();
    }
}
