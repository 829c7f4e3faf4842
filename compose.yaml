# Postgres, the dashboard, one runner and a TLS proxy. Not run by this project's tests; see docs/deploy.md.
name: countersign

x-countersign: &countersign
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    postgres: { condition: service_healthy }
  environment:
    DATABASE_URL: postgresql://countersign:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/countersign
    COUNTERSIGN_PUBLIC_URL: https://${DOMAIN:?the dashboard's host name}
    # The dashboard publishes no port, so only these containers reach it.
    COUNTERSIGN_TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=countersign]
      interval: 5s
      retries: 12

  web:
    <<: *countersign
    command: [web, --host, 0.0.0.0]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4870/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  runner:
    <<: *countersign
    command: [worker]
    hostname: runner
    volumes:
      - runner:/data
      - ${REPOSITORIES:?the folder that holds your checkouts}:/repositories
    # bubblewrap makes namespaces and mounts /proc, which Docker's defaults forbid.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "web:4870"]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]

volumes:
  postgres:
  runner:
  certificates:
