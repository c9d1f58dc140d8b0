# docs/hosting.md has the steps. The tokens and POSTGRES_PASSWORD (letters and digits) go in .env.
services:
  paizhuo:
    build:
      context: .
      args:
        PLUGINS: ${PLUGINS:-}
    command: [run, --wait]
    env_file: .env
    environment:
      DATABASE_URL: postgresql://paizhuo:${POSTGRES_PASSWORD:?set it in .env}@database/paizhuo
      MONITOR_LISTEN: "9090"
      WEB_LISTEN: 0.0.0.0:8470
    # A proxy on this machine is PROXY=http://host.docker.internal:PORT. 127.0.0.1 is the container.
    extra_hosts:
      - host.docker.internal:host-gateway
    # The daily backups land here, apart from the database's own volume.
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection("127.0.0.1", 9090); c.request("GET", "/health"); exit(c.getresponse().status != 200)
      interval: 30s
      timeout: 10s
      start_period: 30s
    restart: unless-stopped
    stop_grace_period: 60s

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: paizhuo
      POSTGRES_DB: paizhuo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=paizhuo]
      interval: 5s
      retries: 20
    restart: unless-stopped

  # HTTPS for the table page, with WEB_URL and COMPOSE_PROFILES=page in .env.
  caddy:
    profiles: [page]
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${WEB_URL:-}", --to, "paizhuo:8470"]
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    restart: unless-stopped

volumes:
  certificates:
  data:
  database:
