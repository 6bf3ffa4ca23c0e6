# The server, Postgres, and Caddy for HTTPS. Copy env.example to .env, fill it in, and run:
#   docker compose up --detach --build
name: wordle-golf

services:
  server:
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      DATABASE_URL: postgresql://golf:${POSTGRES_PASSWORD:?set it in .env}@postgres/golf
      CRON_SECRET: ${CRON_SECRET:?set it in .env}
      PORT: "8080"
      WORDLE_GOLF_URL: https://${DOMAIN:?set it in .env}
      WORDLE_GOLF_TICK_SECONDS: "60"
    depends_on:
      postgres:
        condition: service_healthy
    networks: [web, database]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 15s
    restart: unless-stopped

  postgres:
    image: docker.io/library/postgres:15-bookworm
    environment:
      POSTGRES_USER: golf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      # By TCP, which stays closed while a new database is being set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, golf]
      interval: 5s
      start_period: 60s
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [database]
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [web]
    restart: unless-stopped

networks:
  web:
  database:
    internal: true

volumes:
  postgres:
  certificates:
