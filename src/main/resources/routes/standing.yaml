# Quine's API for standing queries. /{name}/results streams, so it is a handler in dev.fuze.api.
- rest:
    path: /api/v1/query
    get:
      - {path: "/standing", to: "api:listStanding"}
      - {path: "/standing/{name}", to: "api:getStanding"}
    post:
      - {path: "/standing/control/propagate", to: "api:propagate"}
      - {path: "/standing/{name}", to: "api:createStanding"}
      - {path: "/standing/{name}/output/{output}", to: "api:addOutput"}
    delete:
      - {path: "/standing/{name}", to: "api:deleteStanding"}
      - {path: "/standing/{name}/output/{output}", to: "api:deleteOutput"}
