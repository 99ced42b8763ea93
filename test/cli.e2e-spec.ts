import { appendFile, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { bare, generated, iterationsOf, promptsOf, writeFiles } from './import.fixture.js';
import { eventually, launch, run } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { startService } from './support/service.js';

let service, root;

beforeAll(async () => {
  [service, root] = await Promise.all([startService(), scratchFolder()]);
});

afterAll(async () => {
  await service.stop();
  await rm(root, { recursive: true });
});

const pentimento = (...args) => run(args, service.library.env);
const folderOf = (name, files) => writeFiles(join(root, name), files);

it("does an artist's job", async () => {
  const folder = await folderOf('poster', {
    '1.png': [generated('a lighthouse at noon'), 1],
    '2.png': [generated('a lighthouse at dusk, sailboat'), 2],
    '3.png': [generated('a lighthouse at dusk, fog', 2), 3],
  });
  expect(await pentimento('import', folder)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('3 imported, 0 duplicates, 0 failed'),
  });
  expect((await pentimento('search', 'sailbaot', '-s', 'poster')).stdout).toContain('poster  #1');

  const { stdout } = await pentimento('compare', 'poster', 'sailboat');
  expect(stdout).toContain('a lighthouse at dusk, [-sailboat-]{+fog+}');
  expect(stdout).toContain('seed: 1 → 2');
  expect((await pentimento('compare', 'poster', 'fog')).stderr).toContain(
    "'fog' and 'latest' are both iteration 2",
  );

  expect((await pentimento('label', 'poster', 'dusk', 'pick')).code).toBe(1);
  await pentimento('label', 'poster', 'sailboat', 'pick');
  await pentimento('rollback', 'poster', '@pick');
  await pentimento('record', 'poster', join(folder, '1.png'), '--prompt', 'two\nsailboats');
  expect((await iterationsOf(service, 'poster'))[3]).toMatchObject({
    prompt: 'two\nsailboats',
    parentIndex: 1,
  });
  expect((await pentimento('log', 'poster')).stdout).toContain('from #1');
});

it('records an image with the prompt and settings of its sidecar', async () => {
  const folder = await folderOf('beside', {
    'a.png': bare(7),
    'a.txt': 'Prompt: a heron\nSeed: 7',
  });
  const { stdout } = await pentimento('record', 'beside', join(folder, 'a.png'));
  expect(stdout).not.toContain('Warning');
  expect(await iterationsOf(service, 'beside')).toMatchObject([
    { prompt: 'a heron', parameters: { seed: 7 } },
  ]);
});

describe('import', () => {
  it.each(['paths', 'uploads'])('orders a whole run and repeats nothing, by %s', async (way) => {
    const numbers = Array.from({ length: 70 }, (_, n) => n);
    const folder = await folderOf(way, {
      ...Object.fromEntries(numbers.map((n) => [`${70 - n}.png`, [generated(`step ${n}`), n]])),
      'a "é".PNG': [bare(1), 99],
      'a "é".txt': 'beside',
      'cut.png': 'half',
    });
    const env = { ...service.library.env, PENTIMENTO_URL: way === 'uploads' ? service.url : '' };
    const report = async (...flags) => {
      const { code, stdout } = await run(['import', folder, '--json', ...flags], env);
      expect(code).toBe(1);
      return JSON.parse(stdout).data.counts;
    };
    expect(await report('--dry-run')).toEqual({ imported: 71, duplicate: 0, failed: 1 });
    expect(await report()).toEqual({ imported: 71, duplicate: 0, failed: 1 });
    expect(await report()).toEqual({ imported: 0, duplicate: 71, failed: 1 });
    expect(await promptsOf(service, way)).toEqual([...numbers.map((n) => `step ${n}`), 'beside']);
  });

  it('gives every folder a session of its own', async () => {
    const names = ['a b', 'a-b', 'a/b', '猫', '犬', 'split'];
    const files = Object.fromEntries(names.map((name) => [`${name}/1.png`, bare(1)]));
    const folder = await folderOf('split', { ...files, '1.png': bare(1) });
    const { stdout } = await pentimento('import', folder, '--split', 'folder', '--json');
    expect(new Set(JSON.parse(stdout).data.files.map((file) => file.sessionId)).size).toBe(7);
    expect((await pentimento('log')).stdout).toContain('猫');
  });
});

it('watches for slow writers, sidecars, renames and new folders', async () => {
  const folder = await folderOf('watched', { 'old.png': generated('there at the start') });
  const { child, output, ended } = launch(['watch', folder], service.library.env);
  try {
    await eventually(() => output.stdout.includes('old.png'));
    const slow = generated('written slowly');
    await writeFile(join(folder, 'a.png'), slow.subarray(0, 50));
    await mkdir(join(folder, 'new'));
    await writeFile(join(folder, 'new/b.txt'), 'in a sidecar');
    await writeFile(join(folder, 'new/b.png'), bare(1));
    await sleep(1500);
    await appendFile(join(folder, 'a.png'), slow.subarray(50));
    await writeFile(join(folder, 'c.tmp'), generated('renamed'));
    await rename(join(folder, 'c.tmp'), join(folder, 'c.png'));
    await eventually(() => output.stdout.includes('#3'));
  } finally {
    child.kill('SIGINT');
  }
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('4 imported') });
  expect(await promptsOf(service, 'watched')).toEqual([
    'there at the start',
    'in a sidecar',
    'written slowly',
    'renamed',
  ]);
});

it('says how to leave a word out of a search, where it was taken for an option', async () => {
  await service.record('minus', 'a quince, fox, snow, night', 'a quince');
  for (const word of ['-fox', '-snow', '-night']) {
    expect(await pentimento('search', 'quince', word)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('put -- before the words'),
    });
  }
  const { stdout } = await pentimento('search', '-sminus', '--json', '--', 'quince', '-snow');
  expect(JSON.parse(stdout).data.items).toMatchObject([{ sessionId: 'minus', index: 1 }]);
});

describe('output', () => {
  const TRICK = 'owl \x1b[2J\x07\x9b\u202e';
  beforeAll(() => service.record('tricky', 'plain', { prompt: TRICK, parameters: { [TRICK]: 1 } }));

  it('never holds a control character', async () => {
    const results = await Promise.all([
      pentimento('log', 'tricky'),
      pentimento('compare', 'tricky', '0'),
      pentimento('resolve', 'tricky', `@${TRICK}`),
      pentimento('log', '--limit', TRICK),
      pentimento('resolve', 'tricky', 'owl', '--json'),
    ]);
    expect(results.map(({ code }) => code)).toEqual([0, 0, 1, 1, 0]);
    for (const { stdout, stderr } of results) {
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    }
    expect(JSON.parse(results[4].stdout).data.iteration.prompt).toBe(TRICK);
  });

  it("escapes the control characters in a session's name when a restore prints JSON", async () => {
    const file = join(root, 'renamed.tar');
    await service.record('renamed', 'plain');
    await pentimento('export', file, '--session', 'renamed');
    await service.patch('/sessions/renamed', { name: TRICK });

    const { stdout } = await pentimento('restore', file, '--dry-run', '--json');
    expect(stdout.trimEnd()).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(JSON.parse(stdout).sessions[0].replaces.name).toBe(TRICK);
  });

  it('is coloured on request, unless NO_COLOR is set', async () => {
    const log = (env) => run(['log'], { ...service.library.env, FORCE_COLOR: '1', ...env });
    expect((await log({})).stdout).toContain('\x1b[');
    expect((await log({ NO_COLOR: '1' })).stdout).not.toContain('\x1b[');
  });

  it('ends quietly when its reader has gone', async () => {
    const { child, ended } = launch(['log', 'tricky'], service.library.env);
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
  });
});
