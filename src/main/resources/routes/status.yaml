# Status, health and metrics.
- rest:
    get:
      - {path: "/1.0/fuze/status", to: "api:status"}
      - {path: "/1.0/fuze/forwardingStatus", to: "api:allForwardingStatus"}
      - {path: "/1.0/fuze/{cluster}/forwardingStatus/{name}", to: "api:forwardingStatus"}
      - {path: "/health", to: "api:health"}
      - {path: "/metrics", to: "api:metrics"}
