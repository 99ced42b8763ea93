import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { generated } from './import.fixture.js';
import { run } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { overHttp, overStdio } from './support/mcp.js';
import { afterThisTest } from './support/per-test.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

let service, scratch, remote;
beforeAll(async () => {
  [service, scratch] = await Promise.all([startService(), scratchFolder()]);
  remote = await overStdio(
    { PENTIMENTO_URL: service.url, PENTIMENTO_DATA_DIR: scratch },
    { cwd: scratch },
  );
});
afterAll(async () => {
  await remote?.close();
  await service?.stop();
  await rm(scratch, { recursive: true });
});

const read = async (sessionId, index = 0) =>
  (await service.get(`/sessions/${sessionId}/iterations/${index}`)).data;
const newest = async () => (await service.get('/activity')).data.items[0];
const undo = async () => service.post(`/activity/${(await newest()).id}/undo`);

describe('amending', () => {
  it('corrects every field, for search too, in an action that can be undone', async () => {
    const [before] = await service.record('fix', {
      image: generated('a hron'),
      metadata: { job: 1 },
    });
    const fields = {
      prompt: 'a heron',
      revisedPrompt: 'a grey heron',
      parameters: { seed: 5 },
      dimensions: { width: 8, height: 9 },
      operation: 'edit',
      metadata: { job: 2 },
    };
    expect((await service.patch('/sessions/fix/iterations/0', fields)).data).toEqual(
      expect.objectContaining(fields),
    );
    expect(
      (await service.get('/sessions/fix/resolve', { reference: 'seed:5' })).data.resolvedIndex,
    ).toBe(0);
    expect(await newest()).toMatchObject({
      kind: 'amend',
      summary: 'Amended iteration 0 of “fix”',
    });
    await undo();
    expect(before).toMatchObject(await read('fix'));
    expect(
      (await service.patch('/sessions/fix/iterations/0', { metadata: null })).data.metadata,
    ).toBeNull();
  });

  it('merges parameters if asked, and a new reading of the file keeps what was amended', async () => {
    await service.record('kept', { image: generated('a moth', 3) });
    const command = [
      'amend',
      'kept',
      'moth',
      '-p',
      'a hawk moth',
      '--parameters',
      '{"steps": 9}',
      '--merge-parameters',
    ];
    expect((await run(command, service.library.env)).stdout).toContain('a hawk moth');
    expect(
      (await run(['reread', 'kept', '--apply', '--overwrite'], service.library.env)).code,
    ).toBe(0);
    expect(await read('kept')).toMatchObject({
      prompt: 'a hawk moth',
      parameters: { steps: 9, seed: 3 },
    });
  });

  it('completes a job that was recorded when it started', async () => {
    const dimensions = { width: 512, height: 512 };
    await remote.call('record-iteration', {
      sessionId: 'job',
      prompt: 'an owl',
      dimensions,
      metadata: { state: 'started' },
    });
    await writeFile(join(scratch, 'owl.png'), generated('an owl, upscaled', 11));
    const completion = {
      sessionId: 'job',
      reference: 'the owl',
      imagePath: 'owl.png',
      metadata: { state: 'done' },
    };
    expect((await remote.call('annotate-iteration', completion)).data).toEqual({ indices: [0] });
    expect(await read('job')).toMatchObject({
      prompt: 'an owl',
      parameters: { seed: 11 },
      mimeType: 'image/png',
      metadata: { state: 'done' },
    });

    await remote.call('undo-action');
    expect(await read('job')).toMatchObject({
      dimensions,
      imageHash: null,
      metadata: { state: 'started' },
    });
  });

  it('amends only one iteration at a time', async () => {
    await service.record('two', 'a', 'b');
    const { body } = await remote.call('annotate-iteration', {
      sessionId: 'two',
      indices: [0, 1],
      prompt: 'c',
    });
    expect(body.error).toMatch(/one at a time/);
  });
});

describe('recording', () => {
  it('takes a rating and a note, and says if the session has the picture', async () => {
    const image = await png('twice');
    const [first, second] = await service.record(
      'twice',
      { image, prompt: 'a', rating: 4, note: 'Keep' },
      { image, prompt: 'b' },
    );
    expect(first).toMatchObject({ rating: 4, note: 'Keep', metadata: null, warnings: [] });
    expect(second.warnings).toEqual(['The session has this picture already, as iteration 0.']);
  });
});

describe('metadata', () => {
  const metadata = { z: [1, { deep: true }], a: 'é' };

  it('is never compared, and goes through moving, erasing, undoing and an archive', async () => {
    await service.post('/sessions', { id: 'target', metadata: { client: 'Ada' } });
    await service.record('source', { prompt: 'a fox', metadata }, 'a fox');
    const { differences } = (
      await service.get('/sessions/source/compare', { iterationIndex1: 0, iterationIndex2: 1 })
    ).data;
    expect(JSON.stringify(differences)).not.toContain('deep');

    await service.post('/sessions/source/moves', { indices: [0], to: 'target' });
    await service.delete('/sessions/target/iterations/0');
    expect(
      await service.query("SELECT FROM iterations WHERE metadata::text LIKE '%deep%'"),
    ).toEqual([]);
    await undo();
    const archive = join(scratch, 'library.tar');
    await run(['export', archive, '--session', 'target'], service.library.env);
    await service.delete('/sessions/target');
    await run(['restore', archive], service.library.env);
    expect(JSON.stringify((await read('target')).metadata)).toBe(JSON.stringify(metadata));
    expect((await service.get('/sessions/target')).data.metadata).toEqual({ client: 'Ada' });
  });

  it("replaces a session's, and keeps its name", async () => {
    await service.post('/sessions', { id: 'named', name: 'Poster', metadata: { a: 1 } });
    expect((await service.patch('/sessions/named', { metadata })).data).toMatchObject({
      name: 'Poster',
      metadata,
    });
    await undo();
    expect((await service.get('/sessions/named')).data.metadata).toEqual({ a: 1 });
    expect((await service.patch('/sessions/named', {})).status).toBe(400);
  });

  it.each([
    [{ text: 'x'.repeat(17_000) }, 'at most 16 KiB'],
    [{ text: '\0' }, 'NUL'],
    [[1], 'a JSON object'],
  ])('refuses what it cannot store exactly: %#', async (bad, reason) => {
    expect(
      (await service.patch('/sessions/demo/iterations/0', { metadata: bad })).body.error,
    ).toContain(reason);
  });
});

describe('saving', () => {
  const image = generated('a lighthouse at sunset');
  const save = (input) =>
    remote.call('save-iteration', { sessionId: 'saved', reference: 'the sunset one', ...input });
  beforeAll(() => service.record('saved', { image }));

  it("writes the original on the client's machine, and never over a file", async () => {
    expect(await readFile((await save({ saveTo: 'out/final.png' })).data.path)).toEqual(image);
    expect((await save({ saveTo: 'out/final.png' })).body.code).toBe('CONFLICT');
    await save({ saveTo: 'out' });
    await save({ saveTo: 'out', format: 'a1111' });
    const { stdout } = await run(['save', 'saved', 'sunset'], service.library.env, {
      cwd: join(scratch, 'out'),
    });
    expect(stdout).toContain('saved-0 (2).png');
    expect((await readdir(join(scratch, 'out'))).sort()).toEqual([
      'final.png',
      'saved-0 (2).png',
      'saved-0.png',
      'saved-0.txt',
    ]);
  });

  it('refuses a name of another kind, and a recipe that there is not', async () => {
    expect((await save({ saveTo: 'run.sh', format: 'a1111' })).body.error).toMatch(
      /must end in .txt/,
    );
    expect((await save({ saveTo: 'out', format: 'comfyui-api' })).body.code).toBe('NOT_FOUND');
  });

  it('gives a link over HTTP, and writes nothing', async () => {
    const http = await overHttp(service.url);
    afterThisTest(() => http.close());
    const { data } = await http.call('save-iteration', {
      sessionId: 'saved',
      iterationIndex: 0,
      saveTo: join(scratch, 'never'),
    });
    expect(Buffer.from(await (await fetch(data.url)).arrayBuffer())).toEqual(image);
    expect(await readdir(scratch)).not.toContain('never');
  });
});
