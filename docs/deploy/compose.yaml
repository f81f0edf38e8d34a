# Two workers, PostgreSQL and Redis, for the host's nginx to proxy. Settings come from .env here.
name: batak

x-worker: &worker
  build:
    context: ../..
    dockerfile: docs/deploy/Dockerfile
  restart: unless-stopped
  environment:
    BATAK_URL: ${BATAK_URL:?Set it in .env}
    SECRET_KEY: ${SECRET_KEY:?Set it in .env}
    DATABASE_URL: postgres://batak:${POSTGRES_PASSWORD:?Set it in .env}@postgres/batak
    REDIS_URL: redis://redis/0
    # The host's nginx reaches a published port from the network's gateway.
    BATAK_TRUSTED_PROXIES: 172.30.52.1
    BATAK_METRICS_TOKEN: ${BATAK_METRICS_TOKEN:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  ulimits:
    nofile: 65536
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  worker-1:
    <<: *worker
    ports: ["127.0.0.1:8001:8000"]

  worker-2:
    <<: *worker
    ports: ["127.0.0.1:8002:8000"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: batak
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "batak"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that has to outlast it.
    command: ["redis-server", "--save", ""]

volumes:
  postgres:

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.52.0/24
          gateway: 172.30.52.1
