import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually } from './support/command.js';
import { overHttp } from './support/mcp.js';
import { png } from './support/pictures.js';
import { bearer, send } from './support/raw-http.js';
import { form, spawnService } from './support/service.js';

const KEY = 'secret-key';
let service;
beforeAll(async () => (service = await spawnService({ env: { PENTIMENTO_API_KEY: KEY } })));
afterAll(() => service?.stop());

it('gives every reply a request id, and keeps a sane one', async () => {
  const idOf = async (path, headers, method) =>
    (await send(service.url + path, { headers, method })).headers['x-request-id'];
  const headers = { 'x-request-id': 'trace-1' };
  expect(await idOf('/api/v1/sessions', headers)).toBe('trace-1');
  expect(await idOf('/%ff', headers)).toBe('trace-1');
  expect(await idOf('/mcp', { ...headers, ...bearer(KEY) }, 'POST')).toBe('trace-1');
  expect(await idOf('/healthz', { 'x-request-id': 'a "b"' })).toMatch(/^[\da-f-]{36}$/);
});

it('counts requests by the template of their route', async () => {
  for (const path of ['/sessions/secret-a', '/sessions/secret-b', '/secret'])
    await service.get(path);
  const { content } = await send(`${service.url}/metrics`, { headers: bearer(KEY) });
  expect(content).toContain(
    '_count{method="GET",route="/api/v1/sessions/:sessionId",status="404"} 2',
  );
  expect(content).toContain('process_resident_memory_bytes');
  expect(content).not.toContain('secret');
});

it('logs an export that broke off as a failure, though its first line said 200', async () => {
  const exported = async (requestId) => {
    const outcome = await service
      .get('/archive', { sessionId: 'exported' }, { 'x-request-id': requestId })
      .catch(() => ({ status: 'broken' }));
    const line = await eventually(() =>
      service.output.stderr.split('\n').find((text) => text.includes(`"${requestId}"`)),
    );
    return { received: outcome.status, ...JSON.parse(line) };
  };
  const [{ imageHash }] = await service.record('exported', { prompt: 'a', image: await png(3) });
  expect(await exported('whole')).toMatchObject({ received: 200, status: 200, level: 'info' });

  await rm(join(service.library.dataDir, 'images', imageHash.slice(0, 2), imageHash));
  expect(await exported('cut')).toMatchObject({ received: 'broken', status: 500, level: 'error' });
});

it('logs JSON with no prompts, references, searches, keys or images, even on errors', async () => {
  const image = await png(1);
  await service.record('art', { prompt: 'a secret garden', image });
  await service.get('/sessions/art/resolve', { reference: 'secret dragon' });
  await service.get('/search', { q: 'secret' });
  await service.post('/sessions/art/iterations', '{"prompt": secret');
  await service.get('/sessions', undefined, bearer('wrong-secret'));
  const mcp = await overHttp(service.url, { apiKey: KEY });
  await mcp.call('resolve-iteration-reference', { sessionId: 'art', reference: 'secret' });
  await mcp.close();

  const images = join(service.library.dataDir, 'images');
  await rename(images, `${images}-moved`);
  await writeFile(images, '');
  const upload = form({ prompt: 'secret', image: [await png(2), 'secret.png'] });
  const failed = await service.post('/sessions/art/iterations', upload, {
    'x-request-id': 'doomed',
  });
  expect(failed.status).toBeGreaterThanOrEqual(500);

  const { stdout, stderr } = await service.stop();
  service = undefined;
  expect(stdout).toMatch(/^Pentimento is ready[^{]*$/);
  expect(stderr).not.toContain('secret');
  expect(stderr).not.toContain(image.toString('base64').slice(0, 16));
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(
    expect.arrayContaining(
      [
        { level: 'info', route: '/api/v1/search', status: 200, keyId: 'env' },
        { status: 401, code: 'UNAUTHENTICATED', requestId: 'trace-1' },
        { route: '/mcp', status: 200 },
        { level: 'error', requestId: 'doomed', status: failed.status },
        { msg: 'Failure doomed', stack: expect.any(Array) },
      ].map((fields) => expect.objectContaining(fields)),
    ),
  );
});
