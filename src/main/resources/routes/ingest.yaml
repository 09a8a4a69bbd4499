# Quine's ingest and query API. The live feed at /sse/{name} streams, so it is a handler in dev.fuze.api.
- rest:
    path: /api/v1
    get:
      - {path: "/ingest", to: "api:listStreams"}
      - {path: "/ingest/{name}", to: "api:getStream"}
      - {path: "/ingest/{name}/graph", to: "api:neighbourhood"}
    post:
      - {path: "/ingest/{name}", to: "api:createStream"}
      - {path: "/query/cypher", to: "api:queryCypher"}
    put:
      - {path: "/ingest/{name}/pause", to: "api:pauseStream"}
      - {path: "/ingest/{name}/start", to: "api:startStream"}
    delete:
      - {path: "/ingest/{name}", to: "api:deleteStream"}
