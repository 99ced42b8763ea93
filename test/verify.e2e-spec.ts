import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { exportsEnded, TAR } from './support/archives.js';
import { importBuilt } from './support/built.js';
import { run } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';
import { storedPath } from './support/snapshot.js';

const SOUND = { missing: 0, corrupt: 0, orphaned: 0, leftover: 0 };

let service, folder;
beforeAll(async () => {
  [service, folder] = await Promise.all([startService(), scratchFolder()]);
});
afterAll(() => Promise.all([service?.stop(), rm(folder, { recursive: true })]));

const pentimento = (...args) => run(args, service.library.env, { cwd: folder });
const restore = (bytes) => service.post('/archive', bytes, TAR);
const counts = async () => (await service.get('/verification')).data.counts;

it('finds a corrupt image, which fails an export until recording it again mends it', async () => {
  const image = await png('corrupt');
  await service.record('poster', { image });
  await writeFile(storedPath(service.library, image), Buffer.alloc(image.length));
  const { code, stdout } = await pentimento('verify', '--json');
  expect([code, JSON.parse(stdout).findings]).toEqual([
    2,
    [{ problem: 'corrupt', hash: sha256(image), holders: [{ sessionId: 'poster', index: 0 }] }],
  ]);

  expect(await pentimento('export', 'bad.tar')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--allow-missing'),
  });
  expect(await readdir(folder)).toEqual([]);
  const { bytes } = await service.get('/archive', { sessionId: 'poster', allowMissing: true });
  expect((await restore(bytes)).data.missingImages).toBe(1);

  await service.record('again', { image });
  expect(await counts()).toMatchObject(SOUND);
});

it('finds a missing image, which restoring mends', async () => {
  const image = await png('missing');
  await service.record('lost', { image });
  const { bytes } = await service.get('/archive', { sessionId: 'lost' });
  await exportsEnded(service);
  await service.delete('/sessions/lost?permanent=true');
  await restore(bytes);

  // On a server, an image that was deleted and restored has a new suffix.
  const shard = dirname(storedPath(service.library, image));
  const name = (await readdir(shard)).find((entry) => entry.startsWith(sha256(image)));
  await rm(join(shard, name));
  expect(await counts()).toMatchObject({ ...SOUND, missing: 1 });
  await restore(bytes);
  expect(await counts()).toMatchObject(SOUND);
});

it('finds orphans and leftovers, and removes only those', async () => {
  const image = await png('orphan');
  const orphan = storedPath(service.library, image);
  const foreign = join(dirname(orphan), 'notes.txt');
  await mkdir(dirname(orphan), { recursive: true });
  for (const path of [orphan, `${orphan}.1.tmp`, foreign]) await writeFile(path, image);
  expect(await pentimento('verify')).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/0 corrupt, 1 orphaned, 1 leftover.\n.*may be your newer work/),
  });
  expect((await pentimento('verify', '--remove-orphans')).code).toBe(0);
  expect([orphan, foreign].map(existsSync)).toEqual([false, true]);
});

it('finds nothing while one image is recorded and deleted at once', async () => {
  let busy = true;
  const churn = async (id) => {
    for (let round = 0; round < 25; round++) {
      const image = await png(`race ${round}`);
      await service.record(id, { prompt: 'race', image });
      expect((await service.get(`/sessions/${id}/iterations/0/image`)).bytes.equals(image)).toBe(
        true,
      );
      await service.delete(`/sessions/${id}?permanent=true`);
    }
  };
  const churning = Promise.all(['a', 'b', 'c'].map(churn)).finally(() => (busy = false));
  while (busy) expect(await counts()).toMatchObject(SOUND);
  await churning;
});

/** Verifies a store of one image, which is unused at first and then as `later` says. */
async function orphansWhen(later) {
  const file = { key: 'aa/aa', hash: 'aa', isPartial: false };
  let use = {};
  const imageUse = { held: () => [], findUses: async () => new Map([[file.hash, use]]) };
  const blobs = {
    async has() {
      use = later;
      return true;
    },
  };
  const released = { withoutRemoval: (work) => work() };
  const { VerifyService } = await importBuilt('library/archive/verify.service.js');
  const verifier = new VerifyService(imageUse, { files: () => [[file]] }, blobs, released);
  return (await verifier.verify(true)).counts.orphaned;
}

describe('VerifyService', () => {
  it('reports an image that stays unused', async () => {
    expect(await orphansWhen({})).toBe(1);
  });

  it.each(['leased', 'held', 'released'])(
    'does not report one that is recorded again meanwhile, and is %s',
    async (state) => expect(await orphansWhen({ [state]: true })).toBe(0),
  );
});
