# What the commands doctor, send, tail and ingest call.
- rest:
    path: /1.0/fuze
    get:
      - {path: "/doctor", to: "api:doctor"}
    post:
      - {path: "/send", to: "api:send"}
      - {path: "/tail", to: "api:openTail"}
      - {path: "/tail/{id}/next", to: "api:readTail"}
      - {path: "/tail/{id}/acknowledge", to: "api:acknowledgeTail"}
    put:
      - {path: "/uploads/{name}", to: "api:upload"}
    delete:
      - {path: "/uploads/{name}", to: "api:deleteUpload"}
      - {path: "/tail/{id}", to: "api:closeTail"}
