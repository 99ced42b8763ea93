import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { bare, generated, promptsOf, writeFiles } from './import.fixture.js';
import { eventually } from './support/command.js';
import { EVERY_CLIENT, overHttp, overStdio } from './support/mcp.js';
import { startService } from './support/service.js';

const MANY = 1000;

let service, home, many, few;
beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'pentimento-mcp-'));
  // Outside the import roots, so that only an upload can bring these to a remote service.
  few = await writeFiles(join(home, 'few'), {
    'a.png': [await generated('a fox'), 1],
    'b.png': [await generated('a red fox'), 2],
    'broken.png': 'not a picture',
  });
  const files = {};
  for (let n = 0; n < MANY; n++) files[`${n}.png`] = n % 2 ? 'not a picture' : await bare(n);
  many = await writeFiles(join(home, 'many'), files);
  service = await startService({ env: { PENTIMENTO_IMPORT_ROOTS: many } });
});
afterAll(async () => {
  await service?.stop();
  await rm(home, { recursive: true, force: true });
});

const remotely = (options) => overStdio({ HOME: home, PENTIMENTO_URL: service.url }, options);

/** How many iterations a session has once it is at rest. A slow batch may yet add to them. */
function restingCount(sessionId) {
  const count = async () => (await service.get(`/sessions/${sessionId}`)).data?.iterationCount;
  return eventually(async () => {
    const before = await count();
    await sleep(700);
    return before === (await count()) && before;
  });
}

describe.each([...EVERY_CLIENT, ['2025 over stdio to a remote service', () => remotely()]])(
  'an import by a client of %s',
  (name, open) => {
    it('can be cancelled, and a second one finishes it with progress and a short result', async () => {
      const mcp = await open(service);
      const input = { sessionId: name.replaceAll(' ', '-'), paths: [many] };
      try {
        const cancel = new AbortController();
        const options = { signal: cancel.signal, onprogress: () => cancel.abort() };
        await expect(mcp.call('import-images', input, options)).rejects.toThrow();
        const kept = await restingCount(input.sessionId);
        expect(kept).toBeLessThan(MANY / 2);

        const seen = [];
        const onprogress = (progress) => seen.push(progress);
        const { data, result } = await mcp.call('import-images', input, { onprogress });
        const { duplicate } = data.counts;
        expect(data.counts).toEqual({ imported: 500 - duplicate, duplicate, failed: 500 });
        expect(duplicate).toBeGreaterThanOrEqual(kept);
        expect(duplicate).toBeLessThan(MANY / 2);
        expect((await service.get(`/sessions/${input.sessionId}`)).data.iterationCount).toBe(500);
        expect(seen[0]).toMatchObject({ total: MANY });
        expect(JSON.stringify(result).length).toBeLessThan(5000);
      } finally {
        await mcp.close();
      }
    });
  },
);

it("is not cancelled by another client's cancellation of the same request id", async () => {
  const [mine, theirs] = await Promise.all([overHttp(service.url), overHttp(service.url)]);
  const cancelTheirs = () =>
    theirs.client.notification({ method: 'notifications/cancelled', params: { requestId: 2 } });
  const cancellations = [];
  // Request 0 was `initialize`, and request 1 listed the tools.
  const { data } = await mine.call(
    'import-images',
    { sessionId: 'mine', paths: [many] },
    { onprogress: () => cancellations.push(cancelTheirs()) },
  );
  expect((await Promise.all(cancellations)).length).toBeGreaterThan(0);
  expect(data.counts.imported).toBe(MANY / 2);
  await Promise.all([mine.close(), theirs.close()]);
});

it('can be cancelled over HTTP when it sends no progress', async () => {
  const mcp = await overHttp(service.url);
  const cancel = new AbortController();
  const call = mcp.call(
    'import-images',
    { sessionId: 'quiet', paths: [many] },
    { signal: cancel.signal },
  );
  await eventually(async () => (await service.get('/sessions/quiet')).data);
  cancel.abort();
  await expect(call).rejects.toThrow();
  expect(await restingCount('quiet')).toBeLessThan(MANY / 2);
  await mcp.close();
});

it('reads nothing outside the import roots for an HTTP client', async () => {
  const mcp = await overHttp(service.url);
  const { body } = await mcp.call('import-images', { sessionId: 'outside', paths: [few] });
  expect(body.code).toBe('FORBIDDEN');
  await mcp.close();
});

describe.each([
  ['local', () => overStdio({ ...service.library.env, HOME: home }, { cwd: few })],
  ['remote', () => remotely({ cwd: few })],
])('over stdio to a %s service', (sessionId, open) => {
  let mcp;
  beforeAll(async () => {
    mcp = await open();
  });
  afterAll(() => mcp?.close());

  it('stores nothing in a dry run, with arguments sent as text', async () => {
    const { data } = await mcp.call('import-images', { sessionId, paths: '["."]', dryRun: 'true' });
    expect(data.counts.imported).toBe(2);
    expect(await promptsOf(service, sessionId)).toEqual([]);
  });

  it('takes relative and ~ paths, and names the files that failed', async () => {
    const paths = ['a.png', '~/few/b.png', 'broken.png'];
    const { data } = await mcp.call('import-images', { sessionId, paths });
    expect(data).toMatchObject({
      sessionCreated: true,
      firstIndex: 0,
      lastIndex: 1,
      failures: [{ count: 1, files: [expect.stringContaining('broken.png')] }],
    });
    expect(await promptsOf(service, sessionId)).toEqual(['a fox', 'a red fox']);
  });

  it.each([[{ paths: [''] }], [{ paths: 'a.png' }], [{ paths: ['.'], sessionId: '../x' }]])(
    'refuses %j',
    async (input) => {
      const { body } = await mcp.call('import-images', { sessionId, ...input });
      expect(body.code).toBe('VALIDATION_FAILED');
    },
  );
});
