# What the commands doctor, send and tail call.
- rest:
    path: /1.0/fuze
    get:
      - {path: "/doctor", to: "api:doctor"}
    post:
      - {path: "/send", to: "api:send"}
      - {path: "/tail", to: "api:openTail"}
      - {path: "/tail/{id}/next", to: "api:readTail"}
      - {path: "/tail/{id}/acknowledge", to: "api:acknowledgeTail"}
    delete:
      - {path: "/tail/{id}", to: "api:closeTail"}
