# Status, health, metrics, and the API's own description.
- rest:
    get:
      - {path: "/1.0/fuze/status", to: "api:status"}
      - {path: "/1.0/fuze/forwardingStatus", to: "api:allForwardingStatus"}
      - {path: "/1.0/fuze/{cluster}/forwardingStatus/{name}", to: "api:forwardingStatus"}
      - {path: "/health", to: "api:health"}
      - {path: "/openapi.json", to: "api:openApi"}
      - {path: "/policy.schema.json", to: "api:policySchema"}
      - {path: "/metrics", to: "api:metrics"}
