import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { pngWith } from '../src/generators/generator-file.fixture.js';
import { ended, rerun, startComfyUi, textToImage } from './comfyui.fixture.js';
import { iterationsOf } from './import.fixture.js';
import { eventually, launch, run } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { overHttp, overStdio } from './support/mcp.js';
import { afterThisTest, aLibrary, aService } from './support/per-test.js';
import { restClient, startService } from './support/service.js';

let comfy, service;
beforeAll(async () => {
  comfy = await startComfyUi();
  service = await startService({ env: { PENTIMENTO_COMFYUI_URL: comfy.url } });
});
afterEach(() => Object.assign(comfy, { isHeld: false, isDown: false }));
afterAll(async () => {
  await service?.stop();
  comfy?.stop();
});

const original = (sessionId, on = service) =>
  on.record(sessionId, { image: pngWith({ prompt: textToImage() }) });
const start = (sessionId, body, headers) =>
  service.post(`/sessions/${sessionId}/iterations/0/reruns`, body, headers);
const progressOf = async ({ id }, on = service) => (await on.get(`/reruns/${id}`)).data;
const SWEEP = { parameters: { steps: [20, 30, 40] } };

describe('over REST', () => {
  it('records a sweep as children, in one action that can be undone', async () => {
    await original('sweep');
    const done = await rerun(service, 'sweep', 0, { prompt: 'a lighthouse at dawn', ...SWEEP });
    expect(done).toMatchObject({ status: 'done', progress: 1, lineup: [0, 1, 2, 3] });
    expect((await iterationsOf(service, 'sweep')).slice(1)).toMatchObject(
      [20, 30, 40].map((steps) => ({
        prompt: 'a lighthouse at dawn',
        parameters: { steps, seed: 7 },
        parentIndex: 0,
        parentBy: 'given',
      })),
    );

    const { items } = (await service.get('/activity', { sessionId: 'sweep' })).data;
    expect(items).toMatchObject([
      { kind: 'record', summary: expect.stringMatching(/3 iterations.*rerun of iteration 0/) },
      { kind: 'record' },
    ]);
    await service.post(`/activity/${done.actionId}/undo`);
    expect(await iterationsOf(service, 'sweep')).toHaveLength(1);
  });

  it('keeps a seed past 2^53 exact', async () => {
    await original('seed');
    await ended(
      service,
      (await start('seed', '{"parameters": {"seed": 18446744073709551615}}')).data,
    );
    expect(comfy.sent.at(-1)).toContain('"seed":18446744073709551615,');
    await rerun(service, 'seed', 1, { parameters: { steps: 2 } });
    expect((await iterationsOf(service, 'seed'))[2].parameters).toMatchObject({
      seed: '18446744073709551615',
      steps: 2,
    });
  });

  it('queues a request once for its idempotency key', async () => {
    await original('retry');
    const send = () => start('retry', SWEEP, { 'idempotency-key': 'once' });
    const [first, second] = [await send(), await send()];
    expect(second.data.id).toBe(first.data.id);
    await ended(service, first.data);
  });

  it('queues all of a sweep or none', async () => {
    await original('whole');
    comfy.isHeld = true;
    expect((await start('whole', { parameters: { steps: [5, 6, 0] } })).status).toBe(409);
    await eventually(() => comfy.jobs() === 0);
    expect((await service.get('/reruns')).data).toEqual({ isSetUp: true, items: [] });
  });

  it('shows progress, and is cancelled in ComfyUI too', async () => {
    await original('cancel');
    comfy.isHeld = true;
    const { data } = await start('cancel', SWEEP);
    await eventually(async () => (await progressOf(data)).progress === 0.5 / 3);
    expect((await service.delete(`/reruns/${data.id}`)).data.status).toBe('cancelled');
    await eventually(() => comfy.jobs() === 0);
    expect(await iterationsOf(service, 'cancel')).toHaveLength(1);
  });

  it('says why each run failed, and keeps the others', async () => {
    await original('mixed');
    comfy.isHeld = true;
    const { data } = await start('mixed', { prompt: ['a fox', 'a lost fox'] });
    comfy.forgetQueue();
    comfy.isHeld = false;
    expect((await ended(service, data)).runs).toEqual([
      { status: 'done', indices: [1], error: null },
      { status: 'failed', indices: [], error: expect.stringContaining('no longer has the job') },
    ]);
    const { runs } = await rerun(service, 'mixed', 0, { prompt: 'run out of memory' });
    expect(runs[0].error).toBe('ComfyUI failed in the node KSampler: CUDA out of memory.');
  });

  it('says that ComfyUI is down, and waits for it if a rerun is under way', async () => {
    await original('down');
    comfy.isHeld = true;
    const { data } = await start('down', SWEEP);
    comfy.isDown = true;
    const sentence = expect.stringContaining(`ComfyUI does not answer at ${comfy.url}`);
    expect((await start('down', SWEEP)).body).toMatchObject({
      code: 'UNAVAILABLE',
      error: sentence,
    });
    expect(await eventually(async () => (await progressOf(data)).warnings[0])).toEqual(sentence);
    Object.assign(comfy, { isHeld: false, isDown: false });
    expect(await ended(service, data)).toMatchObject({ status: 'done', warnings: [] });
  });

  it('records nothing in another session that took the id meanwhile', async () => {
    await original('reused');
    comfy.isHeld = true;
    const { data } = await start('reused', { prompt: 'a fox' });
    await service.delete('/sessions/reused');
    await service.record('reused', 'something else');
    comfy.isHeld = false;
    expect((await ended(service, data)).runs[0].error).toMatch(/deleted/);
  });

  it.each([
    ['erased', () => service.delete('/sessions/erased/iterations/1')],
    ['undone', (id) => service.post(`/activity/${id}/undo`)],
  ])('keeps the result of an iteration that is %s meanwhile', async (sessionId, remove) => {
    await original(sessionId);
    const { actionId } = await rerun(service, sessionId, 0, { prompt: 'a fox' });
    comfy.isHeld = true;
    const { data } = await service.post(`/sessions/${sessionId}/iterations/1/reruns`, {
      prompt: 'a red fox',
    });
    expect((await remove(actionId)).status).toBe(200);
    comfy.isHeld = false;
    expect(await ended(service, data)).toMatchObject({ status: 'done', lineup: [2] });
    expect(
      (
        await service.get(`/sessions/${sessionId}/compare`, {
          iterationIndex1: 0,
          iterationIndex2: 2,
        })
      ).status,
    ).toBe(200);
  });

  it('refuses an iteration that has no graph', async () => {
    await service.record('plain', 'a fox');
    expect((await start('plain', SWEEP)).body.error).toMatch(/does not hold the graph/);
  });
});

describe('over MCP', () => {
  it.each([
    ['http', () => overHttp(service.url)],
    ['stdio', () => overStdio(service.library.env, { revision: 2026 })],
  ])('sweeps, reports progress and compares in one call over %s', async (sessionId, open) => {
    await original(sessionId);
    const mcp = await open();
    afterThisTest(() => mcp.close());
    expect(mcp.tools.map(({ name }) => name)).toContain('rerun-iteration');
    comfy.isHeld = true;
    const onprogress = ({ progress }) => progress > 0 && (comfy.isHeld = false);
    const { data, images } = await mcp.call(
      'rerun-iteration',
      { sessionId, reference: 'the sunset one', ...SWEEP },
      { onprogress },
    );
    expect(data.comparison.items.map(({ values }) => values)).toEqual(
      [25, 20, 30, 40].map((steps) => ({ steps })),
    );
    expect(images).toHaveLength(1);

    await mcp.call('undo-action');
    expect(await iterationsOf(service, sessionId)).toHaveLength(1);
  });

  it('cancels the rerun with the call', async () => {
    await original('dropped');
    const mcp = await overHttp(service.url);
    afterThisTest(() => mcp.close());
    comfy.isHeld = true;
    const call = new AbortController();
    const options = { signal: call.signal, onprogress: () => call.abort() };
    await expect(
      mcp.call('rerun-iteration', { sessionId: 'dropped', iterationIndex: 0, ...SWEEP }, options),
    ).rejects.toThrow();
    await eventually(() => comfy.jobs() === 0);
  });
});

describe('the command', () => {
  it('sweeps, and prints what varies', async () => {
    await original('typed');
    const { stdout, code } = await run(
      ['rerun', 'typed', 'sunset', '--set', 'steps=20,30', '--set', 'EmptyLatentImage width=768'],
      service.library.env,
    );
    expect([code, stdout]).toEqual([0, expect.stringMatching(/gave #1, #2[^]*768/)]);
  });

  it('says if the session had the result already', async () => {
    await original('again');
    await rerun(service, 'again', 0, { prompt: 'a fox' });
    const { stdout } = await run(['rerun', 'again', '0', '-p', 'a fox'], service.library.env);
    expect(stdout).toContain('gave nothing new, only #1 again.');
  });

  it('cancels on Ctrl-C', async () => {
    await original('stopped');
    comfy.isHeld = true;
    const command = launch(['rerun', 'stopped', '0', '-p', 'a fox'], service.library.env);
    await eventually(() => command.output.stderr.includes('0 of 1 finished'));
    command.child.kill('SIGINT');
    expect(await command.ended).toMatchObject({ code: 130, stdout: 'Cancelled.\n' });
  });
});

it('survives a restart, and is recorded once though a watched folder sees it first', async () => {
  const outputFolder = await scratchFolder();
  afterThisTest(() => rm(outputFolder, { recursive: true }));
  const own = await startComfyUi({ outputFolder });
  afterThisTest(() => own.stop());
  const options = {
    library: await aLibrary({ demo: false }),
    env: { PENTIMENTO_COMFYUI_URL: own.url, PENTIMENTO_IMPORT_ROOTS: outputFolder },
  };
  const first = await aService(options);
  await original('castle', first);
  await first.post('/folders', { path: outputFolder, session: 'watched' });
  own.isHeld = true;
  const mcp = await overHttp(first.url);
  const call = mcp.call('rerun-iteration', { sessionId: 'castle', iterationIndex: 0, ...SWEEP });
  const started = await eventually(async () => (await first.get('/reruns')).data.items[0]);
  await first.stop();
  expect((await call).body.more).toMatch(/It goes on/);
  await mcp.close();

  const second = await aService(options);
  // Once this later file is in, the watch has had every chance to import the rerun's.
  await writeFile(
    join(outputFolder, 'later.png'),
    pngWith({ parameters: 'a fox\nSteps: 1, Seed: 1, Sampler: Euler' }),
  );
  await eventually(async () => (await iterationsOf(second, 'watched')).length > 0);
  own.isHeld = false;
  expect((await ended(second, started)).lineup).toEqual([0, 1, 2, 3]);
  await eventually(async () => {
    const [{ state, pictures }] = (await second.get('/folders')).data.items;
    return state === 'watching' && pictures === 4;
  });
  expect(await iterationsOf(second, 'watched')).toMatchObject([{ prompt: 'a fox' }]);
});

it('follows no redirect, and takes no read-only key', async () => {
  const redirector = createServer(({ url }, response) =>
    response.writeHead(307, { location: comfy.url + url }).end(),
  );
  await once(redirector.listen(0, '127.0.0.1'), 'listening');
  afterThisTest(() => redirector.close().closeAllConnections());
  const env = {
    PENTIMENTO_COMFYUI_URL: `http://127.0.0.1:${redirector.address().port}`,
    PENTIMENTO_API_KEY: 'a-key-that-is-long-enough-for-tests',
  };
  const guarded = await aService({ env });
  await original('castle', guarded);
  const [path, before] = ['/sessions/castle/iterations/0/reruns', comfy.sent.length];
  expect((await guarded.post(path, SWEEP)).body.error).toMatch(/HTTP 307/);
  expect(comfy.sent).toHaveLength(before);

  const { key } = (await guarded.post('/keys', { name: 'reader', readOnly: true })).data;
  expect((await restClient(guarded.url, key).post(path, SWEEP)).status).toBe(403);
});

it('says how to set ComfyUI up, and lists no tool, without the setting', async () => {
  const bare = await aService();
  await original('castle', bare);
  expect((await bare.post('/sessions/castle/iterations/0/reruns', SWEEP)).body.error).toMatch(
    /set PENTIMENTO_COMFYUI_URL/,
  );
  for (const mcp of [await overHttp(bare.url), await overStdio(bare.library.env)]) {
    await mcp.close();
    expect(mcp.tools.map(({ name }) => name)).not.toContain('rerun-iteration');
  }
});
