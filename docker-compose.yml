# docker compose up                     Pentimento beside Postgres, at http://127.0.0.1:3000
# docker compose --profile replicas up  also two replicas on a database and a bucket of their own,
#                                       at ports 3001 and 3002
name: pentimento

x-pentimento: &pentimento
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 35s

x-settings:
  &settings # The ports are published on loopback only. Set a key before you publish them any further.
  PENTIMENTO_AUTH: none
  PENTIMENTO_API_KEY: ${PENTIMENTO_API_KEY:-}
  PENTIMENTO_DEMO: ${PENTIMENTO_DEMO:-true}
  PENTIMENTO_MODEL: ${PENTIMENTO_MODEL:-}

x-postgres: &postgres
  image: postgres:17
  restart: unless-stopped
  environment:
    POSTGRES_USER: pentimento
    POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-pentimento}
  healthcheck:
    # Over TCP, as the socket answers too early, while the image is still setting itself up.
    test: [CMD, pg_isready, --host=127.0.0.1, --username=pentimento]
    interval: 2s
    retries: 30

x-bucket-credentials: &bucket-credentials
  AWS_ACCESS_KEY_ID: pentimento
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:-pentimento}

x-replica-settings: &replica-settings
  <<: [*settings, *bucket-credentials]
  DATABASE_URL: postgres://pentimento:${POSTGRES_PASSWORD:-pentimento}@replicas-postgres/pentimento
  PENTIMENTO_S3_BUCKET: pentimento
  PENTIMENTO_S3_ENDPOINT: http://s3:8333
  AWS_REGION: us-east-1

x-replica: &replica
  <<: *pentimento
  profiles: [replicas]
  volumes: [replicas-cache:/data]
  depends_on:
    replicas-postgres: { condition: service_healthy }
    s3: { condition: service_healthy }

services:
  pentimento:
    <<: *pentimento
    environment:
      <<: *settings
      DATABASE_URL: postgres://pentimento:${POSTGRES_PASSWORD:-pentimento}@postgres/pentimento
      PENTIMENTO_PUBLIC_URL: ${PENTIMENTO_PUBLIC_URL:-http://127.0.0.1:${PORT:-3000}}
    ports: ['127.0.0.1:${PORT:-3000}:3000']
    volumes: [images:/data]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    <<: *postgres
    volumes: [database:/var/lib/postgresql/data]

  replica-1:
    <<: *replica
    environment:
      <<: *replica-settings
      PENTIMENTO_PUBLIC_URL: http://127.0.0.1:3001
    ports: ['127.0.0.1:3001:3000']

  replica-2:
    <<: *replica
    environment:
      <<: *replica-settings
      PENTIMENTO_PUBLIC_URL: http://127.0.0.1:3002
    ports: ['127.0.0.1:3002:3000']

  replicas-postgres:
    <<: *postgres
    profiles: [replicas]
    volumes: [replicas-database:/var/lib/postgresql/data]

  s3:
    image: chrislusf/seaweedfs:4.18
    profiles: [replicas]
    restart: unless-stopped
    # Only the S3 port asks for credentials, so the others stay on the container's loopback.
    command: >-
      server -s3 -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.ip.bind=0.0.0.0
      -master.volumeSizeLimitMB=1024 -volume.max=0 -master.telemetry=false
    environment: *bucket-credentials
    volumes: [replicas-bucket:/data]
    healthcheck:
      # Also makes the bucket, which is harmless once it exists.
      test:
        - CMD-SHELL
        - echo 's3.bucket.create -name pentimento' | weed shell; echo s3.bucket.list | weed shell | grep -q pentimento && wget -qO /dev/null http://127.0.0.1:8333/healthz
      interval: 10s
      timeout: 20s
      retries: 12

volumes:
  images:
  database:
  replicas-database:
  replicas-bucket:
  replicas-cache:
