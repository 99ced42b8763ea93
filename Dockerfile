FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 PENTIMENTO_DATA_DIR=/data
# In the volume, so that the model is fetched only once.
ENV PENTIMENTO_CACHE_DIR=/data/cache
# Otherwise glibc keeps about 100 MB of freed pictures, in a pool for each thread.
ENV MALLOC_ARENA_MAX=2
# For the captions of sheets, in the scripts that the bundled fonts do not shape.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-core \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/main.js \
  && ln -s /app/dist/main.js /usr/local/bin/pentimento \
  && install -d -o node -g node /data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["pentimento"]
CMD ["serve"]
