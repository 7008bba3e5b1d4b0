# A demonstration on one machine: a generated dataset, a server, a little traffic and the dashboard.
#
#   docker compose -f deploy/compose/compose.yaml up --detach
name: bridgerec

x-bridgerec: &bridgerec
  image: bridgerec:local
  pull_policy: never
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# The image's health check asks a server, which these are not.
x-task: &task
  <<: *bridgerec
  healthcheck: {disable: true}

x-traffic: &traffic
  <<: *task
  restart: unless-stopped
  depends_on:
    server: {condition: service_healthy}

services:
  sample:
    <<: *task
    build: ../..
    pull_policy: build
    command: [sample, --out=/data]
    volumes: ["shop:/data"]

  trainer:
    <<: *task
    command:
      - train
      - --domain=movies=/data/movies.csv
      - --domain=music=/data/music.csv
      - --domain=books=/data/books.csv
      - --domain=garden=/data/garden.csv
      - --target=music
      - --target=books
      - --store=/store
    volumes: ["shop:/data:ro", "store:/store"]
    depends_on:
      sample: {condition: service_completed_successfully}

  server:
    <<: *bridgerec
    # No tokens: the users are synthetic, and the port is published on loopback only.
    command:
      - serve
      - --store=/store
      - --listen=0.0.0.0:50051
      - --metrics-listen=0.0.0.0:9464
      - --insecure
    volumes: ["store:/store:ro"]
    ports: ["127.0.0.1:50051:50051"]
    restart: unless-stopped
    stop_grace_period: 15s
    depends_on:
      trainer: {condition: service_completed_successfully}

  customers:
    <<: *traffic
    command:
      - load
      - --server=server:50051
      - --target=music
      - --users=/data/garden.csv
      - --rate=20
      - --seconds=${LOAD_SECONDS:-3600}
    volumes: ["shop:/data:ro"]

  # Anonymous visitors, with one item in their history that the model has not seen.
  visitors:
    <<: *traffic
    command:
      - load
      - --server=server:50051
      - --target=books
      - --history=movies:Crimson Ember (sci-fi)
      - --history=movies:Distant Meadow (sci-fi)
      - --history=movies:Released This Morning
      - --rate=5
      - --seconds=${LOAD_SECONDS:-3600}

  prometheus:
    image: prom/prometheus:v2.53.4
    volumes: ["../prometheus:/etc/prometheus:ro", "metrics:/prometheus"]
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:11.6.0
    # Logging in is off, so there is no password: whoever reaches the port may look, and no more.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/bridgerec.json
    volumes:
      - ../grafana/datasource.yaml:/etc/grafana/provisioning/datasources/bridgerec.yaml:ro
      - ../grafana/provider.yaml:/etc/grafana/provisioning/dashboards/bridgerec.yaml:ro
      - ../grafana/dashboard.json:/etc/grafana/dashboards/bridgerec.json:ro
    ports: ["127.0.0.1:3000:3000"]
    restart: unless-stopped
    depends_on: [prometheus]

volumes:
  metrics:
  shop:
  store:
