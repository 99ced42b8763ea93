import { readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { bare, generated, iterationsOf, promptsOf, writeFiles } from './import.fixture.js';
import { eventually, launch, run } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { startServiceWithModel } from './support/model.js';
import { startService } from './support/service.js';

let service, root;
let count = 0;

beforeAll(async () => {
  [service, root] = await Promise.all([startService(), scratchFolder()]);
});

afterEach(async () => {
  for (const { id } of await sessions()) await service.delete(`/sessions/${id}`);
});

afterAll(async () => {
  await service.stop();
  await rm(root, { recursive: true });
});

const [HERON, TRAM] = ['a grey heron in the reeds', 'a yellow tram on a steep street'];
const [HERON_ID, TRAM_ID] = ['grey-heron-in-the-reeds', 'yellow-tram-on-a-steep-street'];
const STILL_LIFE =
  'a bowl of cherries on linen, a silver knife, candle smoke, an open window, distant mountains, a folded letter, ink and quill, a pocket watch';
const sessions = async () =>
  (await service.get('/sessions')).data.items.filter(({ id }) => id !== 'demo');

/** Writes a picture for each prompt, numbered and timed on from the one before. */
const generate = (folder, ...prompts) =>
  writeFiles(
    join(root, folder),
    Object.fromEntries(
      prompts.map((prompt) => [
        `ComfyUI_${++count}_.png`,
        [generated(prompt, count * 7919), count],
      ]),
    ),
  );
const evening = (folder) => generate(folder, HERON, TRAM, `${HERON}, mist`, `${TRAM}, rain`);

const envOf = (way) => ({
  ...service.library.env,
  PENTIMENTO_URL: way === 'uploads' ? service.url : '',
  XDG_CACHE_HOME: join(root, 'cache'),
});
const importing =
  (way) =>
  async (...args) =>
    JSON.parse((await run(['import', ...args, '--json'], envOf(way))).stdout).data;

describe('--split auto', () => {
  it.each(['paths', 'uploads'])('makes a session of each work, by %s', async (way) => {
    const folder = await writeFiles(await evening(way), { 'cut.png': 'half' });
    const dry = await run(['import', folder, '--split', 'auto', '--dry-run'], envOf(way));
    expect(dry.stdout).toContain(
      `session ${HERON_ID} "Grey heron in the reeds": 2 new iterations\n` +
        `        ComfyUI_${count - 3}_.png, ComfyUI_${count - 1}_.png`,
    );
    expect(await sessions()).toEqual([]);

    const { counts } = await importing(way)(folder, '--split', 'auto');
    expect(counts).toEqual({ imported: 4, duplicate: 0, failed: 1 });
    expect((await sessions()).map(({ name }) => name).sort()).toEqual([
      'Grey heron in the reeds',
      'Yellow tram on a steep street',
    ]);
    expect(await promptsOf(service, TRAM_ID)).toEqual([TRAM, `${TRAM}, rain`]);
  });

  it('puts an instruction with the work that it means, given the model', async () => {
    const [room, instruction] = ['a living room with a couch and curtains', 'remove the sofa'];
    const folder = await generate('meant', room, STILL_LIFE, TRAM, instruction);
    const sessionsBy = async ({ library }) => {
      const env = { ...envOf('paths'), ...library.env };
      const { stdout } = await run(
        ['import', folder, '--split', 'auto', '--dry-run', '--json'],
        env,
      );
      const { files } = JSON.parse(stdout).data;
      return files
        .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
        .map(({ sessionId }) => sessionId);
    };
    const withModel = await startServiceWithModel();
    const meant = await sessionsBy(withModel).finally(() => withModel.stop());
    expect(meant[3]).toBe(meant[0]);
    expect((await sessionsBy(service))[3]).toBe(TRAM_ID);
  });

  it('adds only what is new, and undoes no rename, move or erasure', async () => {
    const folder = await evening('again');
    const again = () => importing('paths')(folder, '--split', 'auto');
    await again();
    await service.patch(`/sessions/${HERON_ID}`, { name: 'Birds' });
    await service.delete(`/sessions/${HERON_ID}/iterations/0`);
    await service.post('/sessions', { id: 'lisbon' });
    await service.post(`/sessions/${TRAM_ID}/moves`, { indices: [0, 1], to: 'lisbon' });

    await generate('again', `${TRAM}, night`, 'a bowl of cherries', `${HERON}, snow`);
    expect((await again()).counts).toEqual({ imported: 3, duplicate: 4, failed: 0 });
    expect(await promptsOf(service, HERON_ID)).toEqual([`${HERON}, mist`, `${HERON}, snow`]);
    expect(await promptsOf(service, 'lisbon')).toEqual([TRAM, `${TRAM}, rain`, `${TRAM}, night`]);
    expect(await promptsOf(service, TRAM_ID)).toEqual([]);
    expect(await promptsOf(service, 'bowl-of-cherries')).toHaveLength(1);
    expect((await service.get(`/sessions/${HERON_ID}`)).data.name).toBe('Birds');
  });

  it('starts each id with --session, and leaves a session of the same name alone', async () => {
    await service.post('/sessions', { id: `May-${HERON_ID}` });
    const folder = await generate('prefixed', HERON, '熊猫在茶馆');
    const { files } = await importing('paths')(folder, '--split', 'auto', '-s', 'May');
    expect(files.map(({ sessionId }) => sessionId)).toEqual([
      `May-${HERON_ID}-2`,
      expect.stringMatching(/^May-[\da-f]{8}$/),
    ]);
  });

  it('sorts what arrives while watching, and sends a picture again for its sidecar', async () => {
    const folder = await evening('watched');
    await importing('paths')(folder, '--split', 'auto');
    const { child, output, ended } = launch(['watch', folder, '--split', 'auto'], envOf('paths'));
    try {
      await generate('watched', `${HERON}, dawn`, 'a bowl of cherries');
      await writeFiles(folder, { 'late.png': [bare('late'), ++count] });
      await eventually(() => output.stdout.includes('late.png'));
      await writeFile(join(folder, 'late.txt'), 'a bowl of plums');
      await eventually(async () => (await promptsOf(service, 'bowl-of-cherries'))[1]);
    } finally {
      child.kill('SIGINT');
    }
    expect((await ended).code).toBe(0);
    expect(await promptsOf(service, HERON_ID)).toHaveLength(3);
    expect(await promptsOf(service, 'bowl-of-cherries')).toEqual([
      'a bowl of cherries',
      'a bowl of plums',
    ]);
  });
});

it.each(['paths', 'uploads'])('keeps the path below the folder, by %s', async (way) => {
  const folder = await writeFiles(join(root, `deep-${way}`), {
    'a/b "1" %22\\.png': [generated(HERON), 1],
    'c/1.png': [bare(1), 2],
    'c/1.apng': [bare(2), 3],
    'c/1.txt': TRAM,
  });
  const { files } = await importing(way)(folder, '-s', 'deep');
  expect(files[0].name).toBe(join(folder, 'a/b "1" %22\\.png'));
  expect((await iterationsOf(service, 'deep')).slice(1)).toMatchObject([
    { prompt: TRAM, source: { path: 'c/1.png' } },
    { prompt: TRAM, source: { path: 'c/1.apng' } },
  ]);
});

describe('importing again', () => {
  const importsServed = async () => {
    const metrics = await (await fetch(`${service.url}/metrics`)).text();
    const counts = metrics.matchAll(/^\S+_count\{.*\/imports".*\} (\d+)$/gm);
    return [...counts].reduce((sum, [, served]) => sum + Number(served), 0);
  };

  it('sends no unchanged file, unless asked to', async () => {
    const folder = await evening('unchanged');
    const again = (...flags) => importing('uploads')(folder, ...flags);
    const first = await again();
    const served = await importsServed();
    expect((await again()).files.sort((a, b) => a.index - b.index)).toMatchObject(
      first.files.map(({ name, index }) => ({ name, index, status: 'duplicate' })),
    );
    expect(await importsServed()).toBe(served);
    await again('--recheck');
    expect(await importsServed()).toBe(served + 1);
    expect((await again('-s', 'other')).counts.imported).toBe(4);
  });

  it('notices a file rewritten at the same size and time, and a lost or altered image', async () => {
    const files = {
      '1.png': generated('fox'),
      '2.png': generated('owl'),
      '3.png': generated('elk'),
    };
    const folder = await writeFiles(join(root, 'changed'), files);
    const first = await importing('paths')(folder);
    const images = join(service.library.env.PENTIMENTO_DATA_DIR, 'images');
    const [, lost, altered] = first.files.map(({ imageHash }) =>
      join(images, imageHash.slice(0, 2), imageHash),
    );
    await writeFiles(folder, { '1.png': generated('cat') });
    await rm(lost);
    await writeFile(`${altered}.new`, generated('yak'));
    await rename(`${altered}.new`, altered);

    const { stdout } = await run(['import', folder], envOf('paths'));
    expect(stdout).toContain('1 imported, 2 duplicates');
    expect(stdout).toContain('2 missing or damaged images put back.');
  });

  it.each(['{', 'null', '{"a": null}'])('does without a cache that holds %s', async (text) => {
    const folder = await generate(`cache-${count}`, HERON);
    await importing('paths')(folder);
    const cache = join(service.library.env.PENTIMENTO_DATA_DIR, 'import-cache');
    for (const name of await readdir(cache)) await writeFile(join(cache, name), text);
    expect((await importing('paths')(folder)).counts.duplicate).toBe(1);
  });
});

it('says what --link did and what it risks', async () => {
  const { stdout } = await run(['import', await evening('linked'), '--link'], envOf('paths'));
  expect(stdout).toMatch(/Images: 4 (cloned|linked\.\nwarning .*editing it in place)/);
});

it.each([[['abc']], ['0'.repeat(64)], [Array(501).fill('0'.repeat(64))]])(
  'refuses a lookup of what is not a short list of hashes (%#)',
  async (imageHashes) => {
    expect((await service.post('/image-lookups', { imageHashes })).body.code).toBe(
      'VALIDATION_FAILED',
    );
  },
);
