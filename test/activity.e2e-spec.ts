import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { generated, iterationsOf, promptsOf, writeFiles } from './import.fixture.js';
import { TAR } from './support/archives.js';
import { eventually, run } from './support/command.js';
import { allItems } from './support/ledger.js';
import { scratchFolder, SERVER_URL } from './support/library.js';
import { overHttp, overStdio } from './support/mcp.js';
import { aLibrary, aService } from './support/per-test.js';
import { png, sha256 } from './support/pictures.js';
import { form, restClient, startService } from './support/service.js';
import { storedPath } from './support/snapshot.js';

let service, root;
beforeAll(async () => {
  [service, root] = await Promise.all([startService(), scratchFolder()]);
});
afterAll(async () => {
  await service.stop();
  await rm(root, { recursive: true });
});

const idOf = ({ headers }) => Number(headers.get('pentimento-action'));
const undo = (id) => service.post(`/activity/${id}/undo`);
const activity = async (query) => (await service.get('/activity', query)).data.items;
const newest = async () => (await activity({ limit: 1 }))[0];
const read = async (path) => (await service.get(`/sessions/${path}`)).data;
const change = async (path, body) => idOf(await service.patch(`/sessions/${path}`, body));
const remove = async (path) => idOf(await service.delete(`/sessions/${path}`));
const label = async (id, iterationIndex) =>
  idOf(await service.put(`/sessions/${id}/labels/final`, { iterationIndex }));
const move = (id, indices, to) => service.post(`/sessions/${id}/moves`, { indices, to });
const isStored = (image) => existsSync(storedPath(service.library, image));
const command = (...args) => run(args, service.library.env);

async function expectConflict(id, later) {
  const before = await newest();
  const { status, body } = await undo(id);
  expect([status, body.code, body.details]).toEqual([409, 'CONFLICT', { actionId: later }]);
  expect(body.error).toContain(String(later));
  expect(await newest()).toEqual(before);
}

describe('the activity', () => {
  it('starts empty, and then says what each write did', async () => {
    expect(await activity()).toEqual([]);
    await service.post('/sessions', { id: 'told', name: 'Grey {iterations}' });
    await service.record('told', 'a heron', 'a tram');
    await change('told/iterations', { indices: [0, 1], rating: 5 });
    await label('told', 1);
    const undone = await undo(await remove('told/iterations/0'));
    await undo(undone.data.id);

    const actions = await activity({ sessionId: 'told' });
    const name = '“Grey {iterations}”';
    expect(actions.map(({ kind, summary }) => [kind, summary]).reverse()).toEqual([
      ['create-session', `Made the session ${name}`],
      ['record', `Recorded iteration 0 in ${name}`],
      ['record', `Recorded iteration 1 in ${name}`],
      ['rate', `Gave 5 stars to 2 iterations of ${name}`],
      ['label', `Labelled iteration 1 of ${name}: “final”`],
      ['erase', `Erased iteration 0 of ${name}`],
      ['undo', `Undid: Erased iteration 0 of ${name}`],
      ['undo', `Redid: Erased iteration 0 of ${name}`],
    ]);
    expect(actions.slice(0, 3).map(({ undoneBy }) => undoneBy)).toEqual([
      null,
      actions[0].id,
      null,
    ]);
    const first = (await service.get('/activity', { limit: 5 })).data;
    expect([...first.items, ...(await activity({ cursor: first.nextCursor }))]).toEqual(actions);
    expect(await activity({ after: actions[2].id })).toEqual([actions[1], actions[0]]);
    expect(await activity({ sessionId: 'demo' })).toEqual([]);
  });

  it('makes one action of the requests of a run, which stop once it is undone', async () => {
    const headers = { 'pentimento-run': randomUUID() };
    const send = async (id, prompt) =>
      service.post(
        `/sessions/${id}/imports`,
        form({ files: [await generated(prompt), 'a.png'] }),
        headers,
      );
    const { id: before } = await newest();
    const first = idOf(await send('run-a', 'a heron'));
    const second = idOf(await send('run-b', 'a tram'));
    expect(await activity({ after: before })).toMatchObject([
      {
        id: second,
        sessionIds: ['run-a', 'run-b'],
        summary: 'Imported 2 iterations into 2 sessions',
      },
    ]);

    await undo(first);
    expect((await send('run-a', 'an otter')).body.code).toBe('CONFLICT');
    expect([await read('run-a'), await read('run-b')]).toEqual([undefined, undefined]);
    expect((await service.post('/sessions', {}, { 'pentimento-run': 'mine' })).status).toBe(400);
  });

  it('keeps a reader waiting until there is an action, or the service stops', async () => {
    const { id: after } = await newest();
    const waiting = activity({ after, wait: 60, sessionId: 'awaited' });
    await service.record('other', 'a heron');
    await service.record('awaited', 'a tram');
    expect(await waiting).toMatchObject([{ sessionIds: ['awaited'] }]);
    expect((await service.get('/activity', { wait: 1 })).status).toBe(400);

    const stopping = await aService();
    const last = stopping.get('/activity', { after: 0, wait: 60 });
    expect((await stopping.get('/activity', { after: 0, wait: 1 })).data.items).toEqual([]);
    await stopping.stop();
    expect((await last).data.items).toEqual([]);
  }, 50_000);

  it('is followed without a gap while many write at once, on two replicas if there is a server', async () => {
    const other = SERVER_URL ? await aService({ library: { env: service.library.env } }) : service;
    let { id: after } = await newest();
    const writers = Array.from({ length: 12 }, async (_, writer) => {
      const ids = [];
      for (let turn = 0; turn < 10; turn++) {
        ids.push(idOf(await [service, other][writer % 2].post('/sessions', {})));
      }
      return ids;
    });
    let written;
    const done = Promise.all(writers).then((ids) => (written = ids.flat().sort((a, b) => a - b)));
    const seen = [];
    while (!written || after < written.at(-1)) {
      seen.push(...(await other.get('/activity', { after })).data.items.map(({ id }) => id));
      after = seen.at(-1) ?? after;
    }
    expect(seen).toEqual(await done);
    for (const id of seen) await undo(id);
  });
});

describe('an undo', () => {
  it('is refused while a later action on the same thing stands, and names it', async () => {
    await service.record('clash', 'a heron', 'a tram', 'an otter');
    const [recorded, , made] = (await activity({ sessionId: 'clash' })).map(({ id }) => id);
    const three = await change('clash/iterations/2', { rating: 3 });
    const five = await change('clash/iterations/2', { rating: 5 });
    await expectConflict(three, five);
    await expectConflict(recorded, five);
    await expectConflict(made, five);

    const undone = (await undo(five)).data.id;
    await expectConflict(five, undone);
    const redone = (await undo(undone)).data.id;
    await expectConflict(three, redone);

    const labelled = await label('clash', 0);
    const erased = await remove('clash/iterations/0');
    await expectConflict(labelled, erased);
    await expectConflict(erased, await label('clash', 1));

    const renamed = await change('clash', { name: 'Clash' });
    const deleted = await remove('clash');
    await expectConflict(renamed, deleted);
    await expectConflict(redone, deleted);
    await expectConflict(deleted, idOf(await service.post('/sessions', { id: 'clash' })));
  });

  it('leaves later work on other things as it is', async () => {
    await service.record('apart', 'a heron', 'a tram');
    const { id: recorded } = await newest();
    const rated = await change('apart/iterations/0', { rating: 5 });
    await change('apart/iterations/0', { note: 'the sky' });
    await service.record('apart', 'an otter');
    await undo(rated);
    await undo(recorded);
    expect(await iterationsOf(service, 'apart')).toMatchObject([
      { index: 0, rating: 0, note: 'the sky' },
      { index: 2 },
    ]);
    expect(await read('apart')).toMatchObject({
      currentIndex: 2,
      iterationCount: 3,
      erasedCount: 1,
    });

    const rolledBack = idOf(await service.post('/sessions/apart/rollback', { iterationIndex: 0 }));
    await service.record('apart', 'a castle');
    await expectConflict(rolledBack, (await newest()).id);
  });

  it('makes the right iteration current, also out of order', async () => {
    await service.record('order', 'a heron', 'a tram', 'an otter');
    for (const id of [await remove('order/iterations/2'), await remove('order/iterations/1')])
      await undo(id);
    expect((await read('order')).currentIndex).toBe(2);

    const rollBack = async (id, iterationIndex) =>
      idOf(await service.post(`/sessions/${id}/rollback`, { iterationIndex }));
    await expectConflict(await rollBack('order', 2), await rollBack('order', 0));

    const headers = { 'pentimento-run': randomUUID() };
    const body = { prompt: 'a heron', dimensions: { width: 8, height: 8 } };
    const record = () => service.post('/sessions/amid/iterations', body, headers);
    await record();
    await record();
    await rollBack('amid', 0);
    const id = idOf(await record());
    const erasure = await service.post(
      '/sessions/amid/erasures',
      { indices: [0], apply: true },
      headers,
    );
    expect([erasure.status, (await undo(id)).status, await read('amid')]).toEqual([
      400,
      200,
      undefined,
    ]);
  });

  it('is refused for an unknown action, and for a read-only key', async () => {
    for (const id of [999_999, Number.MAX_SAFE_INTEGER])
      expect((await undo(id)).body.code).toBe('NOT_FOUND');
    for (const id of ['x', '1e30', -1])
      expect((await undo(id)).body.code).toBe('VALIDATION_FAILED');

    const guarded = await aService({ env: { PENTIMENTO_API_KEY: 'k'.repeat(32) } });
    const erased = idOf(await guarded.delete('/sessions/demo/iterations/4'));
    const made = await guarded.post('/keys', { name: 'reader', readOnly: true });
    const reader = restClient(guarded.url, made.data.key);
    expect((await reader.post(`/activity/${erased}/undo`)).status).toBe(403);
    expect((await reader.delete('/trash')).status).toBe(403);
    expect((await reader.get('/trash')).data.items).toMatchObject([{ id: erased, undoneBy: null }]);
  });

  it('takes a move back, whose old indices say where the iterations are', async () => {
    await service.record('from', 'a heron', 'a tram', 'an otter');
    const before = await iterationsOf(service, 'from');
    const moved = await move('from', [1], 'via');
    expect(moved.data.warnings).toEqual(["A parent stays behind in 'from': 0 (of 1)."]);
    const onward = await move('via', [0], 'far');
    const { body } = await service.get('/sessions/from/iterations/1');
    expect(body).toMatchObject({
      code: 'ITERATION_ERASED',
      details: { movedTo: { sessionId: 'far', index: 0 } },
    });
    expect(body.error).toContain("iteration 0 of session 'far'");

    await undo(idOf(onward));
    await undo(idOf(moved));
    expect(await iterationsOf(service, 'from')).toEqual(before);
    expect(await read('via')).toBeUndefined();
  });
});

describe('the trash', () => {
  const leftovers = async (text) => {
    const rows = await service.query(
      `SELECT to_json(changes)::text AS text FROM changes UNION ALL SELECT to_json(actions)::text FROM actions`,
    );
    const texts = [
      ...rows.map((row) => row.text),
      JSON.stringify(await allItems(service, '/activity')),
    ];
    return texts.filter((found) => found.includes(text));
  };

  it('holds images, unseen, until it is emptied, and frees none that is still in use', async () => {
    await service.delete('/trash');
    const [own, shared, whole] = await Promise.all(
      ['own', 'shared', 'whole'].map((seed) => png(seed)),
    );
    await service.record(
      'bin',
      { prompt: 'a quokka', image: own },
      { prompt: 'a tram', image: shared },
    );
    await service.record('kept', { prompt: 'a tram', image: shared });
    await service.record('gone', { prompt: 'a quokka', image: whole });
    const rated = await change('kept/iterations/0', { rating: 4 });
    const erased = idOf(
      await service.post('/sessions/bin/erasures', { indices: [0, 1], apply: true }),
    );
    const deleted = await remove('gone');

    const { data } = await service.get('/trash');
    expect(data).toMatchObject({
      iterations: 3,
      items: [
        { id: deleted, iterations: 1 },
        { id: erased, iterations: 2 },
      ],
    });
    expect(data.bytes - own.length - shared.length - whole.length).toBeGreaterThan(0);
    expect(data.bytes - own.length - shared.length - whole.length).toBeLessThan(2000);
    await service.delete('/orphans');
    expect((await service.get('/verification')).data.findings).toEqual([]);
    expect([own, shared, whole].map(isStored)).toEqual([true, true, true]);
    expect((await service.get('/search', { q: 'quokka' })).data.items).toEqual([]);
    const { bytes } = await service.get('/archive');
    expect(['quokka', own, whole].filter((part) => bytes.includes(part))).toEqual([]);

    expect((await service.delete('/trash')).data).toEqual({ iterations: 3, bytes: data.bytes });
    expect([own, shared, whole].map(isStored)).toEqual([false, true, false]);
    expect(await leftovers('quokka')).toEqual([]);
    for (const id of [erased, deleted]) expect((await undo(id)).body.error).toContain('for good');
    expect((await undo(rated)).status).toBe(200);
  });

  it.each(['iterations/0?permanent=true', '?permanent=true'])(
    'is skipped by %s, which leaves no text, not even from before a move',
    async (path) => {
      const [first, last] = [randomUUID(), randomUUID()];
      const image = await png(path);
      await service.record(first, { prompt: 'a secret prompt', image });
      await change(`${first}/iterations/0`, { note: 'a secret note' });
      await change(`${first}/iterations/0`, { note: 'another' });
      await service.put(`/sessions/${first}/labels/secret`, { iterationIndex: 0 });
      await undo(idOf(await move(first, [0], randomUUID())));
      await move(first, [0], last);
      if (path.startsWith('?')) await change(last, { name: 'A secret name' });
      expect(await leftovers('secret')).not.toEqual([]);

      const id = await remove(`${last}${path.startsWith('?') ? '' : '/'}${path}`);
      expect(await leftovers('secret')).toEqual([]);
      expect(isStored(image)).toBe(false);
      expect((await undo(id)).body).toMatchObject({
        code: 'CONFLICT',
        error: expect.stringContaining('for good'),
      });
    },
  );

  it('leaves the rest of an action to undo when a part of it is gone for good', async () => {
    for (const id of ['part-a', 'part-b'])
      await service.record(id, 'a heron', 'a tram', 'an otter');
    const moved = idOf(await move('part-a', [0, 1], 'part-b'));
    await remove('part-b/iterations/4');
    await service.delete('/trash');
    await undo(moved);
    expect(await promptsOf(service, 'part-a')).toEqual(['a heron', 'an otter']);

    const { bytes } = await service.get('/archive');
    for (const id of ['part-a', 'part-b']) await service.record(id, 'newer work');
    const restored = idOf(await service.post('/archive?onConflict=replace', bytes, TAR));
    await remove('part-b?permanent=true');
    await remove('part-a/iterations/2?permanent=true');
    expect((await service.get('/trash')).data.items).toMatchObject([{ id: restored }]);
    await undo(restored);
    for (const id of ['part-a', 'part-b'])
      expect(await promptsOf(service, id)).toContain('newer work');
  });

  it('keeps nothing of what was moved to a session, erased there and deleted with it', async () => {
    const image = await png('okapi');
    await service.record('hop-a', { prompt: 'an okapi', image }, 'a tram');
    await move('hop-a', [0, 1], 'hop-b');
    const onward = idOf(await move('hop-b', [1], 'hop-c'));
    await remove('hop-b/iterations/0');
    await remove('hop-b?permanent=true');
    expect([await leftovers('okapi'), isStored(image)]).toEqual([[], false]);
    expect((await undo(onward)).body.error).toContain('for good');
    expect(await promptsOf(service, 'hop-c')).toEqual(['a tram']);
  });

  it('lets go of what has expired', async () => {
    const library = await aLibrary({ demo: false });
    const env = { PENTIMENTO_TRASH_DAYS: '2' };
    const first = await aService({ library, env });
    const images = await Promise.all(['erased', 'deleted', 'recent'].map((seed) => png(seed)));
    for (const [at, image] of images.entries())
      await first.record(`s${at}`, { prompt: 'a heron', image });
    const old = idOf(await first.delete('/sessions/s0/iterations/0'));
    await first.delete('/sessions/s1');
    await first.query("UPDATE actions SET at = at - interval '49 hours'");
    const recent = idOf(await first.delete('/sessions/s2'));
    expect((await first.post(`/activity/${old}/undo`)).body).toMatchObject({
      code: 'NOT_FOUND',
      error: expect.stringContaining('expired'),
    });
    expect((await first.get('/trash')).data.items).toMatchObject([{ id: recent }]);
    await first.stop();

    const second = await aService({ library, env });
    const stored = () => images.map((image) => existsSync(storedPath(library, image)));
    await eventually(() => stored().join() === 'false,false,true');
    expect((await second.get('/activity')).data.items).toMatchObject([{ id: recent }]);
    await second.post(`/activity/${recent}/undo`);
    expect((await second.get('/sessions/s2/iterations/0/image')).bytes).toEqual(images[2]);
  });
});

describe('an import', () => {
  const files = (name, count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [
        `${name}_${at + 100}.png`,
        [generated(`a ${name}`, at), at],
      ]),
    );
  const aFolder = async (name, contents) => {
    for (const entry of Object.values(contents)) entry[0] = await entry[0];
    return writeFiles(join(root, name), contents);
  };
  const report = async (...args) =>
    JSON.parse((await command('import', ...args, '--json')).stdout).data;

  it('is one action, whose undo forgets its files, its sessions and how it sorted them', async () => {
    await service.record('w-lynx', 'a first sketch');
    const folder = await aFolder('wild', { ...files('lynx', 2), ...files('ibex', 140) });
    const { id: after } = await newest();
    await report(folder, '--split', 'prefix', '--session', 'w');
    await report(folder);
    expect(await activity({ after })).toMatchObject([
      { summary: 'Imported 142 iterations into 2 sessions' },
    ]);

    expect((await command('undo')).stdout).toBe('Undid: Imported 142 iterations into 2 sessions\n');
    expect([await read('w-ibex'), await promptsOf(service, 'w-lynx')]).toEqual([
      undefined,
      ['a first sketch'],
    ]);
    expect((await report(folder, '--dry-run')).files[0].sessionId).toBe('wild');
    expect((await report(folder, '--split', 'prefix', '--session', 'w')).counts.imported).toBe(142);
    expect((await iterationsOf(service, 'w-lynx')).map(({ index }) => index)).toEqual([0, 3, 4]);
  });

  it('goes on sorting a folder as before, which a browser can ask about', async () => {
    const contents = files('stoat', 2);
    const folder = await aFolder('one/output', contents);
    await report(folder, '--split', 'prefix');
    await aFolder('one/output', files('vole', 1));
    const again = await command('import', folder);
    expect(again.stderr).toContain('as before: --split prefix');
    expect([await read('output'), await promptsOf(service, 'vole')]).toEqual([
      undefined,
      ['a vole'],
    ]);

    const ask = async (image) =>
      (await service.post('/sorting-lookups', { folder: 'output', imageHashes: [sha256(image)] }))
        .data.sorting;
    expect(await ask(contents['stoat_100.png'][0])).toEqual({ split: 'prefix' });
    expect(await ask(await png('of another folder'))).toBeNull();

    await report(folder, '--session', 'undone');
    await command('undo');
    const before = await newest();
    await report(folder);
    expect(await newest()).toEqual(before);

    await report(folder, '--session', 'all');
    await report(folder, '--split', 'prefix');
    expect(await ask(contents['stoat_100.png'][0])).toEqual({ split: 'prefix' });
  });

  it('counts the erased files that it passed over, and takes them again when told to', async () => {
    const folder = await aFolder('marsh', files('bittern', 3));
    await report(folder);
    await remove('marsh/iterations/0');
    await move('marsh', [1], 'elsewhere');
    expect((await command('import', folder)).stdout).toContain(
      'Passed over 1 erased file; add --erased',
    );
    expect(await report(folder, '--erased')).toMatchObject({
      erased: 0,
      counts: { imported: 1, duplicate: 2 },
    });
  });

  it('takes erased files when their folder is sorted another way', async () => {
    const folder = await aFolder('fen', files('curlew', 2));
    await report(folder, '--session', 'wrong');
    await command('erase', 'wrong', 'all', '--apply');
    expect((await report(folder, '--split', 'auto')).counts.imported).toBe(2);
    expect(await promptsOf(service, 'wrong')).toEqual([]);
  });
});

it('restores one session, says what that replaces, and keeps it in the trash', async () => {
  for (const id of ['left', 'right']) await service.record(id, 'a heron');
  const { bytes } = await service.get('/archive');
  const file = join(root, 'backup.tar');
  await writeFile(file, bytes);
  for (const id of ['left', 'right']) await service.record(id, 'a newer tram');
  const before = await newest();

  const dry = await command('restore', file, '--session', 'left', '--dry-run');
  expect(dry.stdout).toMatch(/^conflict +left \(1 iteration\)\n.*\(2 iterations, .* is in the way/);
  const replacing = await command(
    'restore',
    file,
    '-s',
    'left',
    '--on-conflict',
    'replace',
    '--dry-run',
  );
  expect(replacing.stdout).toMatch(/^would replace {2}left .*\n.* would go to the trash/);
  expect((await service.post('/archive?sessionId=absent', bytes, TAR)).body.code).toBe(
    'SESSION_NOT_FOUND',
  );
  expect(await newest()).toEqual(before);

  const { stdout } = await command(
    'restore',
    file,
    '--session',
    'left',
    '--on-conflict',
    'replace',
  );
  expect(stdout).toMatch(/2 iterations, .* went to the trash/);
  expect([await promptsOf(service, 'left'), await promptsOf(service, 'right')]).toEqual([
    ['a heron'],
    ['a heron', 'a newer tram'],
  ]);
  const { id } = await newest();
  expect((await command('trash')).stdout).toMatch(
    new RegExp(`^${id} .*Restored “left”.* 2 iterations`),
  );
  await command('undo', String(id));
  expect(await promptsOf(service, 'left')).toEqual(['a heron', 'a newer tram']);
  expect((await command('activity', 'left')).stdout).toContain(`(undone by ${id + 1})`);
});

it("undoes over MCP only the connection's own actions, unless it is given an id", async () => {
  const clients = await Promise.all([overStdio(service.library.env), overHttp(service.url)]);
  await service.record('agents', 'a heron', 'a tram');
  const ratings = async () => (await iterationsOf(service, 'agents')).map(({ rating }) => rating);
  for (const rating of [3, 5]) {
    for (const [iterationIndex, client] of clients.entries()) {
      await client.call('annotate-iteration', { sessionId: 'agents', iterationIndex, rating });
    }
  }
  const [stdio, http] = clients;
  await stdio.call('undo-action');
  const { data } = await stdio.call('undo-action');
  expect((await stdio.call('undo-action')).body.code).toBe('NOT_FOUND');
  expect(await ratings()).toEqual([0, 5]);
  await http.call('undo-action');
  await http.call('undo-action', { id: data.id });
  expect(await ratings()).toEqual([3, 3]);
  await Promise.all(clients.map((client) => client.close()));
});
