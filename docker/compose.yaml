# Fuze and its servers on one machine. docs/deploy.md says how to start it.

x-neo4j: &neo4j
  build: {context: .., dockerfile: docker/Dockerfile, target: neo4j}
  environment:
    NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it in docker/.env}
    NEO4J_PLUGINS: '["apoc"]'
    NEO4J_dbms_usage__report_enabled: "false"
  healthcheck:
    test: [CMD, wget, -q, --spider, "http://127.0.0.1:7474"]
    interval: 5s
    retries: 30

services:
  fuze:
    build: {context: .., dockerfile: docker/Dockerfile, target: fuze}
    environment:
      FUZE_TOKEN: ${FUZE_TOKEN:?set it in docker/.env}
      FUZE_URL: http://127.0.0.1:8080
      FUZE_NEO4J_URI: bolt://neo4j-1:7687
      FUZE_NEO4J_USERNAME: neo4j
      FUZE_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it in docker/.env}
      FUZE_CONNECTIONS_KAFKA_BROKERS: kafka:9092
      FUZE_CONNECTIONS_RABBITMQ_URI: amqp://fuze:${RABBITMQ_PASSWORD:?set it in docker/.env}@rabbitmq:5672
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["fuze:/var/lib/fuze"]
    cap_drop: [ALL]
    # Routes get 15 seconds to drain.
    stop_grace_period: 45s
    # Fuze waits for a server that is not up yet.
    depends_on: [neo4j-1, neo4j-2, kafka, rabbitmq]

  neo4j-1:
    <<: *neo4j
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["neo4j-1:/data"]

  neo4j-2:
    <<: *neo4j
    ports: ["127.0.0.1:7475:7474", "127.0.0.1:7688:7687"]
    volumes: ["neo4j-2:/data"]

  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:9092,CONTROLLER://:9093,HOST://:9094
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,HOST://127.0.0.1:9094
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT,HOST:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports: ["127.0.0.1:9094:9094"]
    volumes: ["kafka:/var/lib/kafka/data"]

  rabbitmq:
    image: rabbitmq:4-management
    # Its data is kept under its host name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: fuze
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?set it in docker/.env}
    ports: ["127.0.0.1:5672:5672", "127.0.0.1:15672:15672"]
    volumes: ["rabbitmq:/var/lib/rabbitmq"]

  # These two have no password, so they publish no port.
  redis:
    image: redis:8
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]

  elasticsearch:
    image: elasticsearch:8.19.21
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ingest.geoip.downloader.enabled: "false"
      ES_JAVA_OPTS: -Xms512m -Xmx512m
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]

volumes:
  fuze:
  neo4j-1:
  neo4j-2:
  kafka:
  rabbitmq:
  redis:
  elasticsearch:
