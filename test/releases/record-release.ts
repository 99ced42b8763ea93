// Records what a release offers and stores, in a folder named after its version:
//   TEST_DATABASE_URL=postgres://… npx tsx test/releases/record-release.ts <built checkout>
// It needs `pg_dump`. Every file is written by, or read from, that checkout's own build.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../support/command.js';
import { newLibrary, ROOT, SERVER_URL } from '../support/library.js';
import { spawnService } from '../support/service.js';
import { bundle } from './folder-bundle.js';
import { fillLibrary, lookUps, storedSessions } from './sample-library.js';
import { surfaceOf } from './surface.js';

assert.ok(process.argv[2] && SERVER_URL, 'Name a built checkout, and set TEST_DATABASE_URL.');
const root = resolve(process.argv[2]);
const main = join(root, 'dist/main.js');
const { version } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
const folder = join(ROOT, 'test/releases', version);
const save = (name, content) => writeFile(join(folder, name), content);
const saveJson = (name, value) => save(name, `${JSON.stringify(value, null, 2)}\n`);

async function makeKeys({ env }) {
  async function keys(...args) {
    const { code, stdout, stderr } = await run(['keys', ...args], env, { main });
    assert.equal(code, 0, stderr);
    return stdout.trim();
  }
  const made = {
    write: await keys('create', 'writer'),
    readOnly: await keys('create', 'reader', '--read-only'),
    revoked: await keys('create', 'revoked'),
  };
  await keys('revoke', made.revoked.split('_')[1]);
  return made;
}

async function saveSurface({ url }) {
  // Its folder differs between releases.
  const built = await readdir(join(root, 'dist'), { recursive: true });
  const module = built.find((path) => path.endsWith('parse-settings.js'));
  const { parseSettings } = await import(pathToFileURL(join(root, 'dist', module)));
  const lines = (await readFile(join(root, '.env.example'), 'utf8')).matchAll(/^#(\w+)=(.*)/gm);
  const exampleSettings = Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
  const surface = await surfaceOf({ url, root, parseSettings, exampleSettings });
  await saveJson('surface.json', { exampleSettings, surface });
}

function dump(url) {
  const flags = ['--inserts', '--no-owner', '--no-privileges'];
  // Without the comments and the commands that only psql knows, any client can load it.
  return execFileSync('pg_dump', [...flags, url], { encoding: 'utf8' })
    .replace(/^(--|\\).*\n/gm, '')
    .replace(/\n{2,}/g, '\n');
}

async function saveLibrary(name, embedded) {
  const library = await newLibrary({ embedded, fromNothing: true });
  const service = await spawnService({ library, main, env: { PENTIMENTO_DEMO: 'false' } });
  try {
    const receipt = await fillLibrary(service, version);
    const contents = { sessions: await storedSessions(service), lookUps: await lookUps(service) };
    if (embedded) {
      await save('archive.tar', (await service.get('/archive')).bytes);
      await saveSurface(service);
    }
    await saveJson(`${name}.json`, { ...contents, receipt, keys: await makeKeys(library) });
    await service.stop();
    await save(`${name}.tar.br`, await bundle(library.dataDir));
    if (!embedded) await save(`${name}.sql`, dump(library.env.DATABASE_URL));
  } finally {
    await service.stop();
    await library.remove();
  }
}

await mkdir(folder, { recursive: true });
await saveLibrary('embedded', true);
await saveLibrary('server', false);
