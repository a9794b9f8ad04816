# A cluster behind nginx. docs/hosting.md explains it, and docker-compose.single.yml is the one small server.
x-game-environment: &game-environment
  DATABASE_URL: postgres://lanternfall:${POSTGRES_PASSWORD:?Set it in .env, as docs/hosting.md shows.}@postgres/lanternfall
  REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env, as docs/hosting.md shows.}@redis
  LANTERNFALL_OPERATOR_TOKEN: ${LANTERNFALL_OPERATOR_TOKEN:-}
  LANTERNFALL_TRUSTED_PROXIES: '1'

x-game: &game
  build: .
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports:
      - '${PUBLIC_PORT:-2567}:8080'
    environment:
      NGINX_ENVSUBST_OUTPUT_DIR: /etc/nginx
      LISTEN: '8080'
      SCHEME: ${SCHEME:-http}
      BASE_PATH: ${BASE_PATH:-/}
      GAME1: game1:2567
      GAME2: game2:2567
    volumes:
      - ./deploy/nginx:/etc/nginx/templates:ro
      - ./deploy/tls:/etc/nginx/tls:ro
    depends_on:
      game1: { condition: service_healthy }
      game2: { condition: service_healthy }
    healthcheck:
      test: curl --fail --silent --insecure $$SCHEME://127.0.0.1:8080$${BASE_PATH}healthz
      interval: 10s

  game1:
    <<: *game
    environment:
      <<: *game-environment
      LANTERNFALL_PUBLIC_ADDRESS: ${BASE_PATH:-/}game1

  game2:
    <<: *game
    environment:
      <<: *game-environment
      LANTERNFALL_PUBLIC_ADDRESS: ${BASE_PATH:-/}game2

  # It holds nothing that cannot be rebuilt, so it saves nothing and has no volume.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: ['redis-server', '--save', '', '--requirepass', '${REDIS_PASSWORD}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: redis-cli ping | grep PONG
      interval: 5s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: lanternfall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username lanternfall
      interval: 5s
      retries: 12

volumes:
  postgres:
