# Quarantine, for every kind of policy.
- rest:
    path: /1.0/fuze
    get:
      - {path: "/viewQuarantine", to: "api:viewQuarantine"}
      - {path: "/{cluster}/viewQuarantine", to: "api:viewQuarantine"}
    post:
      - {path: "/quarantineBacklog", to: "api:quarantineBacklog"}
      - {path: "/replayQuarantine", to: "api:replayQuarantine"}
      - {path: "/replayQuarantine/{id}", to: "api:replayEntry"}
    delete:
      - {path: "/clearQuarantine", to: "api:clearQuarantine"}
      - {path: "/{cluster}/clearQuarantine", to: "api:clearQuarantine"}
      - {path: "/clearQuarantine/{id}", to: "api:dropEntry"}
