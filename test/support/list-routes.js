// Preloaded into a service, it writes each route that the router is given to the file ROUTES_FILE.
import { subscribe } from 'node:diagnostics_channel';
import { appendFileSync } from 'node:fs';

subscribe('fastify.initialization', ({ fastify }) => {
  fastify.addHook('onRoute', ({ method, url, config }) => {
    for (const one of [method].flat()) {
      const route = { method: one, url, isPublic: config?.isPublic ?? false };
      appendFileSync(process.env.ROUTES_FILE, `${JSON.stringify(route)}\n`);
    }
  });
});
