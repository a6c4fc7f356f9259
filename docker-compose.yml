# PostgreSQL, the runner of schedules and the web service. docs/production.md explains their use.
# Set POSTGRES_PASSWORD and SENTIDB_TOKEN, in the environment or in a file named .env.
name: sentidb

x-database: &database
  SENTIDB_URL: postgresql://sentidb@postgres/sentidb
  # Outside the URL, a password needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password of your own}

x-sentidb: &sentidb
  build: .
  init: true
  restart: unless-stopped
  environment: *database
  volumes:
    - home:/data
    - cache:/cache
  depends_on:
    postgres:
      condition: service_healthy

x-checks: &checks
  interval: 30s
  timeout: 15s
  retries: 3
  start_period: 60s

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 1gb
    environment:
      POSTGRES_USER: sentidb
      POSTGRES_DB: sentidb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password of your own}
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sentidb, --dbname, sentidb]
      interval: 5s
      timeout: 5s
      retries: 12

  scheduler:
    <<: *sentidb
    command: [sentidb, schedule, run]
    healthcheck:
      <<: *checks
      test: [CMD, sentidb, schedule, list, --json]

  web:
    <<: *sentidb
    command: [sentidb, serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *database
      SENTIDB_TOKEN: ${SENTIDB_TOKEN:?Set SENTIDB_TOKEN to a long random text}
    ports:
      - 127.0.0.1:${SENTIDB_PORT:-8000}:8000
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health', timeout=10)"]

  # Dask runs any code that it is sent, so its ports are never published.
  dask-scheduler:
    <<: *sentidb
    profiles: [dask]
    command: [dask, scheduler, --port, "8786", --no-dashboard]
    healthcheck:
      <<: *checks
      interval: 10s
      test: [CMD, python, -c, "import distributed; distributed.Client('tcp://127.0.0.1:8786', timeout=10).close()"]

  dask-worker:
    <<: *sentidb
    profiles: [dask]
    command: [dask, worker, "tcp://dask-scheduler:8786", --nthreads, "1", --worker-port, "8788", --no-dashboard]
    depends_on:
      dask-scheduler:
        condition: service_healthy
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import socket; socket.create_connection((socket.gethostname(), 8788), 10).close()"]

volumes:
  postgres:
  home:
  cache:
