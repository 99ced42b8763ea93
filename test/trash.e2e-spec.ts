import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { activityClient, idOf } from './activity.fixture.js';
import { promptsOf } from './import.fixture.js';
import { exportsEnded, TAR } from './support/archives.js';
import { eventually, run } from './support/command.js';
import { allItems } from './support/ledger.js';
import { scratchFolder } from './support/library.js';
import { aLibrary, aService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';
import { storedPath } from './support/snapshot.js';

let service, root;
beforeAll(async () => {
  [service, root] = await Promise.all([startService(), scratchFolder()]);
});
afterAll(async () => {
  await service.stop();
  await rm(root, { recursive: true });
});

const { newest, undo, change, remove, move } = activityClient(() => service);
const isStored = (image) => existsSync(storedPath(service.library, image));
const command = (...args) => run(args, service.library.env);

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
    await exportsEnded(service);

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
