# The scaled size. Put POSTGRES_PASSWORD (letters and digits) in a .env file beside this one, then:
#   docker compose up --build
x-spadework: &spadework
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://spadework:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/spadework
    REDIS_URL: redis://redis:6379/0
    SPADEWORK_HOSTS: ${SPADEWORK_HOSTS:-*}
    SPADEWORK_HTTPS: ${SPADEWORK_HTTPS:-false}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    SPADEWORK_WEBHOOK_NETWORKS: ${SPADEWORK_WEBHOOK_NETWORKS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    SPADEWORK_MAIL_FROM: ${SPADEWORK_MAIL_FROM:-}
  volumes:
    - data:/data  # the generated secret key, which every process must share, and backups
  # The web process migrates, so the others wait for it.
  depends_on:
    web: {condition: service_healthy}

# The web process knows whether each queue is being worked. SPADEWORK_HOSTS need not name `web`.
x-ask-web: &ask-web >-
  import sys, urllib.request as r;
  r.urlopen(r.Request('http://web:8000/healthz?only=' + sys.argv[1], headers={'Host': '127.0.0.1'}))

services:
  web:
    <<: *spadework
    command: [spadework, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["${SPADEWORK_PORT:-8000}:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz?only=web')"]
      interval: 5s
      start_period: 60s

  worker:
    <<: *spadework
    command: [celery, --app, spades_site, worker, --queues, default, --concurrency, "2"]
    healthcheck: {test: [CMD, python, -c, *ask-web, default], interval: 15s}

  bots:
    <<: *spadework
    command: [celery, --app, spades_site, worker, --queues, bots, --concurrency, "2"]
    healthcheck: {test: [CMD, python, -c, *ask-web, bots], interval: 15s}

  bot-games:
    <<: *spadework
    command: [celery, --app, spades_site, worker, --queues, bot_games, --concurrency, "1"]
    healthcheck: {test: [CMD, python, -c, *ask-web, bot_games], interval: 15s}

  mail:
    <<: *spadework
    command: [celery, --app, spades_site, worker, --queues, mail, --concurrency, "1"]
    healthcheck: {test: [CMD, python, -c, *ask-web, mail], interval: 15s}

  beat:
    <<: *spadework
    command: [celery, --app, spades_site, beat]
    healthcheck: {test: [CMD, python, -c, *ask-web, sweep], interval: 15s}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: spadework
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spadework]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing here needs to outlive a restart: the database says what is owed.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
