# Two nodes, a durable Redis, and Caddy for HTTPS.
#   DOMAIN=table.example.org docker compose -f deploy/compose.yaml up -d
#   DOMAIN=table.example.org docker compose -f deploy/compose.yaml exec node1 tablehost host-key
name: tablehost

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  depends_on: [redis]
  environment:
    REDIS_URL: redis://redis:6379
    TABLEHOST_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name that points at this server}
    # The nodes publish no port, so only Caddy reaches them.
    TABLEHOST_TRUSTED_PROXIES: "*"

services:
  node1: *node
  node2: *node

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: [redis:/data]

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [node1, node2]
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
      NODES: node1:8000 node2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

volumes:
  redis:
  caddy:
