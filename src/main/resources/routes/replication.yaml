# Replication. Conflicts and pauses belong to a writer policy, backfills and comparisons to a trigger policy.
- rest:
    path: /1.0/fuze
    get:
      - {path: "/{cluster}/viewConflicts/{name}", to: "api:viewConflicts"}
      - {path: "/replicationJobs/{id}", to: "api:viewJob"}
    post:
      - {path: "/{cluster}/skipReplication/{name}", to: "api:skipReplication"}
      - {path: "/{cluster}/backfill/{name}", to: "api:backfill"}
      - {path: "/{cluster}/compare/{name}", to: "api:compare"}
    delete:
      - {path: "/{cluster}/clearConflicts/{name}", to: "api:clearConflicts"}
      - {path: "/replicationJobs/{id}", to: "api:cancelJob"}
