# Set ASALTO_URL and POSTGRES_PASSWORD in .env first: see docs/hosting.md.
name: asalto

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  volumes:
    # Shared, because workers sign dice and unsubscribe links with the web server's keys.
    - data:/data
  environment:
    ASALTO_URL: ${ASALTO_URL:?Set it to the public address, such as https://rol.example.org}
    ASALTO_DATA: /data
    ASALTO_HEARTBEAT: /tmp/heartbeat
    DATABASE_URL: ${DATABASE_URL:-postgresql://asalto@postgres/asalto}
    # Apart from the URL, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
    # Each of these is passed on only if it is set, in .env or in the shell.
    ASALTO_DEBUG:
    ASALTO_FROM:
    ASALTO_HSTS_SUBDOMAINS:
    ASALTO_INBOX_URL:
    ASALTO_INBOX_URL_FILE:
    ASALTO_KEYS:
    ASALTO_OUTBOUND_HOSTS:
    ASALTO_QUOTA_CAMPAIGNS:
    ASALTO_QUOTA_EDITS:
    ASALTO_QUOTA_IMPORTS:
    ASALTO_QUOTA_INVITATIONS:
    ASALTO_QUOTA_STORAGE_MB:
    ASALTO_QUOTA_WRITING_MB:
    ASALTO_REPLY_ADDRESS:
    ASALTO_SECRET_KEY:
    ASALTO_SECRET_KEY_FILE:
    ASALTO_SIGNUP:
    ASALTO_STORAGE_URL:
    ASALTO_STORAGE_URL_FILE:
    ASALTO_TICK:
    ASALTO_WORKERS:
    DATABASE_URL_FILE:
    EMAIL_URL:
    EMAIL_URL_FILE:
    HTTPS_PROXY:
    REDIS_URL_FILE:
    REQUESTS_CA_BUNDLE:

x-celery: &celery
  <<: *site
  depends_on:
    # The web server migrates and makes the keys before it answers.
    web:
      condition: service_healthy
    redis:
      condition: service_healthy
  healthcheck:
    test: [CMD-SHELL, 'find "$$ASALTO_HEARTBEAT" -mmin -2 | grep -q .']
    interval: 30s
    start_period: 1m

services:
  web:
    <<: *site
    command: [asalto, serve, --host, 0.0.0.0, --port, "8000"]
    # Time to give a job back to the queue.
    stop_grace_period: 1m
    ports:
      # Loopback, so that the reverse proxy is the only way in.
      - 127.0.0.1:8000:8000
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health/')"]
      interval: 10s
      timeout: 10s
      start_period: 5m

  worker:
    <<: *celery
    command: [celery, -A, asalto, worker, --concurrency, "2"]
    # Time to finish a mail, which would otherwise be sent again.
    stop_grace_period: 1m

  beat:
    <<: *celery
    command: [celery, -A, asalto, beat]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: asalto
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the server that sets up a new database listens on the socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, asalto]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it is worth keeping.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
