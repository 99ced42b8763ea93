import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { preloading, run } from './support/command.js';
import { newLibrary } from './support/library.js';
import { overHttp } from './support/mcp.js';
import { bearer, send } from './support/raw-http.js';
import { restClient, startService } from './support/service.js';

const EXAMPLES = { sessionId: 'demo', index: '0', label: 'final', id: '0'.repeat(12) };
const isDocumentation = ({ url }) => /^\/(docs|openapi\.json)/.test(url);

let library, service;
beforeAll(async () => (library = await newLibrary({ demo: true })));
afterAll(async () => {
  await service?.stop();
  await library.remove();
});

async function restart(env) {
  await service?.stop();
  service = await startService({ library, env });
}
const keys = (...args) => run(['keys', ...args], library.env);
const createKey = async (...args) => (await keys('create', ...args)).stdout.trim();
const idOf = (key) => key.split('_')[1];
const list = (headers, on = service) => send(`${on.url}/api/v1/sessions`, { headers });
const statusWith = async (key, on) => (await list(bearer(key), on)).status;

describe('a library with stored keys', () => {
  let readKey, writeKey, revokedKey, routes;

  beforeAll(async () => {
    // With no server running yet, and a HOST that could not be served without a key.
    const env = { ...library.env, HOST: '0.0.0.0' };
    readKey = (await run(['keys', 'create', 'gallery', '--read-only'], env)).stdout.trim();
    const file = join(library.dataDir, 'routes.jsonl');
    await restart({
      HOST: '0.0.0.0',
      PENTIMENTO_FAILED_AUTH_LIMIT: '0',
      ...preloading('list-routes.js'),
      ROUTES_FILE: file,
    });
    [writeKey, revokedKey] = await Promise.all([createKey('ci\u001b[2J'), createKey()]);
    expect(await statusWith(revokedKey)).toBe(200);
    await keys('revoke', idOf(revokedKey));
    routes = (await readFile(file, 'utf8'))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  });

  async function walk(chosen, key) {
    const statuses = [];
    for (const { method, url } of chosen) {
      const path = url.replace(/:(\w+)/g, (_, name) => EXAMPLES[name] ?? 'x');
      const { status } = await send(service.url + path, { method, headers: bearer(key) });
      statuses.push({ route: `${method} ${url}`, status });
    }
    return statuses;
  }
  const guarded = () => routes.filter((route) => !route.isPublic && !isDocumentation(route));

  it('refuses every route with no key, a wrong key and a revoked key', async () => {
    expect(guarded().map(({ url }) => url)).toEqual(
      expect.arrayContaining([
        '/mcp',
        '/metrics',
        '/api/v1/archive',
        '/api/v1/verification',
        '/api/v1/orphans',
      ]),
    );
    for (const key of [undefined, `${writeKey}x`, revokedKey]) {
      const walked = await walk([...guarded(), { method: 'GET', url: '/api/v1/nothing' }], key);
      expect(walked.filter(({ status }) => status !== 401)).toEqual([]);
    }
    expect((await list()).headers['www-authenticate']).toBe('Bearer');
  });

  it('leaves only the docs, the page and the health routes open', async () => {
    const open = routes.filter(({ isPublic }) => isPublic);
    expect(open.filter(({ url }) => /^\/(api|mcp|metrics)/.test(url))).toEqual([]);
    expect(open.filter(({ method }) => !['GET', 'HEAD'].includes(method))).toEqual([]);
    for (const path of ['/docs', '/docs/swagger-ui.css', '/healthz', '/readyz']) {
      expect([path, (await send(service.url + path)).status]).toEqual([path, 200]);
    }
    // This is what gives Swagger UI its Authorize button.
    expect((await send(`${service.url}/openapi.json`)).body).toMatchObject({
      security: [{ bearer: [] }],
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    });
  });

  it('lets a read key read on every route, and write on none', async () => {
    for (const { route, status } of await walk(guarded(), readKey)) {
      const mayCall =
        /^(GET |HEAD |POST .*\/(mcp|search\/image|text-vectors|(image|sorting)-lookups)$)/.test(
          route,
        ) && !route.includes('/keys');
      expect([route, [401, 403].includes(status)]).toEqual([route, !mayCall]);
    }
  });

  it('guards every tool and resource', async () => {
    const [reader, writer] = await Promise.all(
      [readKey, writeKey].map((apiKey) => overHttp(service.url, { apiKey })),
    );
    for (const { name, annotations } of reader.tools) {
      const isForbidden = async (mcp) => (await mcp.call(name)).body.code === 'FORBIDDEN';
      // Saving writes on the client's machine, and only reads the library.
      const writes = !annotations.readOnlyHint && name !== 'save-iteration';
      expect([name, await isForbidden(reader)]).toEqual([name, writes]);
      expect([name, await isForbidden(writer)]).toEqual([name, false]);
    }
    const { resources } = await reader.client.listResources();
    expect(resources).not.toEqual([]);
    for (const { uri } of resources) {
      const read = ({ client }) => client.readResource({ uri }).catch(({ message }) => message);
      expect(await read(reader)).toEqual(await read(writer));
    }
    await Promise.all([reader.close(), writer.close()]);

    for (const message of [
      ...reader.tools.map(({ name }) => ({ method: 'tools/call', params: { name } })),
      ...resources.map(({ uri }) => ({ method: 'resources/read', params: { uri } })),
    ]) {
      for (const key of [undefined, revokedKey]) {
        const headers = { ...bearer(key), 'content-type': 'application/json' };
        const body = JSON.stringify({ jsonrpc: '2.0', id: 1, ...message });
        expect((await send(`${service.url}/mcp`, { method: 'POST', headers, body })).status).toBe(
          401,
        );
      }
    }
  });

  it('lets a write key write, but not manage keys', async () => {
    expect((await restClient(service.url, writeKey).post('/sessions', {})).status).toBe(201);
    const walked = await walk(
      routes.filter(({ url }) => url.includes('/keys')),
      writeKey,
    );
    expect(new Set(walked.map(({ status }) => status))).toEqual(new Set([403]));
  });

  it('lets a read key export and verify, and tells any lesser key why it cannot restore', async () => {
    const file = join(library.dataDir, 'backup.tar');
    const remotely = (key, ...args) =>
      run(args, { PENTIMENTO_URL: service.url, PENTIMENTO_API_KEY: key ?? '' });
    const refusal = (words) => ({ code: 1, stderr: expect.stringContaining(words) });
    expect(await remotely(revokedKey, 'export', file)).toMatchObject(refusal('revoked'));
    expect(await remotely(readKey, 'export', file)).toMatchObject({ code: 0 });
    expect(await readFile(file, 'latin1')).not.toContain(idOf(writeKey));
    expect(await remotely(readKey, 'verify')).toMatchObject({ code: 0 });

    // Padded, so that the refusal comes while the command is still sending.
    await writeFile(file, Buffer.alloc(32 * 2 ** 20), { flag: 'a' });
    expect(await remotely(undefined, 'restore', file)).toMatchObject(refusal('needs an API key'));
    expect(await remotely(readKey, 'restore', file)).toMatchObject(refusal('read-only'));
    expect(await remotely(writeKey, 'restore', file)).toMatchObject({ code: 0 });
  });

  it('lists keys without their secrets, and names an id that it does not know', async () => {
    const { stdout } = await keys('list');
    expect(stdout).toMatch(new RegExp(`${idOf(readKey)} +read-only .* gallery`));
    expect(stdout).not.toContain(readKey.slice(-20));
    expect(stdout).not.toContain('\u001b');
    expect(await keys('revoke', EXAMPLES.id)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no key'),
    });
  });

  it('stays closed after the last key is revoked, and on a network even after pruning', async () => {
    await Promise.all([readKey, writeKey].map((key) => keys('revoke', idOf(key))));
    await keys('prune');
    expect(await statusWith()).toBe(401);
    await service.stop();
    const refused = await run(['serve'], { ...library.env, HOST: '0.0.0.0' });
    expect(refused).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^HOST=[^\n]+\.\n$/),
    });
  });
});

describe('a loopback port with no key', () => {
  beforeAll(() => restart({ PENTIMENTO_RATE_LIMIT: '1' }));

  it('is not limited, and gives out no keys', async () => {
    for (let call = 0; call < 3; call++) expect(await statusWith()).toBe(200);
    expect((await service.post('/keys', {})).status).toBe(403);
  });

  it.each([{ host: 'rebound.example' }, { origin: 'https://other.example' }])(
    'refuses %j',
    async (headers) => {
      expect((await list(headers)).body.code).toBe('FORBIDDEN');
      expect((await send(`${service.url}/mcp`, { method: 'POST', headers })).status).toBe(403);
    },
  );

  it('closes with the first key, and opens again only when told to', async () => {
    const key = await createKey();
    expect([await statusWith(), await statusWith(key)]).toEqual([401, 200]);
    await keys('revoke', idOf(key));
    expect(await statusWith()).toBe(401);
    await keys('prune');
    expect(await statusWith()).toBe(200);
  });
});

describe('a service with PENTIMENTO_API_KEY, behind a proxy', () => {
  const PENTIMENTO_API_KEY = 'the-key-of-the-operator';
  beforeAll(() =>
    restart({
      PENTIMENTO_API_KEY,
      PENTIMENTO_RATE_LIMIT: '3',
      PENTIMENTO_FAILED_AUTH_LIMIT: '2',
      PENTIMENTO_TRUSTED_PROXIES: '127.0.0.1',
    }),
  );

  it('makes keys for the holder of that key, and limits each key by itself', async () => {
    const remote = { ...library.env, PENTIMENTO_API_KEY, PENTIMENTO_URL: service.url };
    const key = (await run(['keys', 'create'], remote)).stdout.trim();
    for (let call = 0; call < 3; call++) expect(await statusWith(key)).toBe(200);
    const { status, body, headers } = await list(bearer(key));
    expect([status, body.code]).toEqual([429, 'RATE_LIMITED']);
    expect(Number(headers['retry-after'])).toBeGreaterThan(1);
    expect(await statusWith(PENTIMENTO_API_KEY)).toBe(200);
  });

  it('limits wrong keys by address, and still lets a good key in', async () => {
    const from = (address, key) => list({ ...bearer(key), 'x-forwarded-for': address });
    for (const status of [401, 401]) expect((await from('192.0.2.1', 'guess')).status).toBe(status);
    expect(await from('192.0.2.1', 'guess')).toMatchObject({
      status: 429,
      headers: { 'retry-after': expect.any(String) },
    });
    expect((await from('192.0.2.2', 'guess')).status).toBe(401);
    expect((await from('192.0.2.1', PENTIMENTO_API_KEY)).status).toBe(200);
  });
});
