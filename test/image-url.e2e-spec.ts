import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { fetchImage, isAllowedHost } from '../src/library/recording/fetch-image.js';
import { generated } from './import.fixture.js';
import { overStdio } from './support/mcp.js';
import { afterThisTest, aLibrary } from './support/per-test.js';
import { startService } from './support/service.js';

const HERON = generated('a heron');
let service, allowed, other;

async function listen() {
  const visits = [];
  const server = createServer((request, response) => {
    visits.push(request.url);
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const redirect = (location) => response.writeHead(302, { location }).end();
    if (pathname === '/view') response.end(HERON);
    else if (pathname === '/empty') response.end();
    else if (pathname === '/to') redirect(searchParams.get('url'));
    else if (pathname === '/loop') redirect('/loop');
    else if (pathname === '/stall') response.write('part');
    else if (pathname === '/huge') response.writeHead(200).end(Buffer.alloc(65 * 1024 * 1024));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, visits, host: `127.0.0.1:${server.address().port}` };
}

beforeAll(async () => {
  [allowed, other] = await Promise.all([listen(), listen()]);
  service = await startService({ env: { PENTIMENTO_FETCH_HOSTS: allowed.host } });
});

afterAll(async () => {
  await service.stop();
  for (const { server } of [allowed, other]) server.close().closeAllConnections();
});

const record = (imageUrl) => service.post('/sessions/fetched/iterations', { imageUrl });

it('records from an allowed host, and keeps only the name of the file', async () => {
  const { data } = await record(`http://${allowed.host}/view?filename=heron.png&sig=SECRET`);
  expect(data).toMatchObject({ prompt: 'a heron', source: { fileName: 'heron.png' } });
  expect(JSON.stringify(data)).not.toContain('SECRET');
  expect((await record(`http://${allowed.host}/to?url=/view`)).status).toBe(201);
});

it.each([
  [() => `http://${other.host}/view?sig=SECRET`, 'FORBIDDEN'],
  [() => `http://${allowed.host}/to?url=http://${other.host}/view?SECRET`, 'FORBIDDEN'],
  [() => `http://me:SECRET@${allowed.host}/view`, 'VALIDATION_FAILED'],
  [() => `http://${allowed.host}/gone?sig=SECRET`, 'VALIDATION_FAILED'],
  [() => `http://${allowed.host}/loop`, 'VALIDATION_FAILED'],
  [() => `http://${allowed.host}/huge`, 'TOO_LARGE'],
  [() => 'data:,SECRET', 'VALIDATION_FAILED'],
])('refuses a URL without repeating it (%#)', async (url, code) => {
  const { body } = await record(url());
  expect(body.code).toBe(code);
  expect(JSON.stringify(body)).not.toContain('SECRET');
  expect(other.visits).toEqual([]);
});

it('gives up on a download that stalls', async () => {
  const fetching = fetchImage(`http://${allowed.host}/stall`, [allowed.host], 200);
  await expect(fetching).rejects.toThrow('took over');
});

it.each([
  ['https://cdn.example.com/a', '*.example.com', true],
  ['https://badexample.com/a', '*.example.com', false],
  ['https://example.com:8443/a', 'example.com', false],
  ['https://example.com/a', 'example.com:443', true],
])('matches %s against %s', (url, host, expected) => {
  expect(isAllowedHost(new URL(url), [host])).toBe(expected);
});

describe('over stdio', () => {
  let third;
  beforeAll(async () => (third = await listen()));
  afterAll(() => third.server.close().closeAllConnections());

  async function recorder(env, options) {
    const mcp = await overStdio(env, options);
    afterThisTest(mcp.close);
    return async (input) =>
      (await mcp.call('record-iteration', { sessionId: 'stdio', ...input })).body;
  }
  const urlOn = ({ host }) => `http://${host}/view?filename=heron.png`;

  it.each([
    ['beside a service', () => service.library.env],
    ['with PENTIMENTO_URL', () => ({ PENTIMENTO_URL: service.url })],
  ])("follows the MCP host's own list %s", async (_where, env) => {
    const record = await recorder({ ...env(), PENTIMENTO_FETCH_HOSTS: third.host });
    const inputs = JSON.stringify([{ role: 'reference', imageUrl: urlOn(third) }]);
    expect((await record({ imageUrl: urlOn(third), inputs })).data).toMatchObject({
      prompt: 'a heron',
      source: { fileName: 'heron.png' },
      inputs: [{ role: 'reference', fileName: 'heron.png' }],
    });
    expect((await record({ imageUrl: urlOn(allowed) })).code).toBe('FORBIDDEN');
    const imageUrl = `http://${third.host}/empty`;
    const empty = await record({ imageUrl, prompt: 'a', dimensions: { width: 1, height: 1 } });
    expect(empty.code).toBe('UNSUPPORTED_IMAGE');
  });

  it("follows the service's list when the host has none, and uploads files by name", async () => {
    const cwd = service.library.dataDir;
    const record = await recorder({ PENTIMENTO_URL: service.url }, { cwd });
    expect((await record({ imageUrl: urlOn(allowed) })).status).toBe('success');
    expect((await record({ imageUrl: urlOn(third) })).code).toBe('FORBIDDEN');

    await writeFile(join(cwd, 'mine.png'), generated('mine'));
    const inputs = [{ role: 'mask', imagePath: 'mine.png' }];
    expect((await record({ imagePath: 'mine.png', inputs })).data).toMatchObject({
      source: { fileName: 'mine.png' },
      inputs: [{ fileName: 'mine.png' }],
    });
  });

  it('does not lend the list of the host that started the background owner to another', async () => {
    const { env } = await aLibrary({ demo: true });
    const first = await recorder({ ...env, PENTIMENTO_FETCH_HOSTS: third.host });
    expect((await first({ imageUrl: urlOn(third) })).status).toBe('success');
    const second = await recorder(env);
    expect((await second({ imageUrl: urlOn(third) })).code).toBe('FORBIDDEN');
  });
});
