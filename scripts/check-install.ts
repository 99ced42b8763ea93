// Installs the package as a user would, from `npm pack` and from a git URL, and uses each copy.
// The git install sees only what is committed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { environment } from '../test/support/command.js';
import { newLibrary, ROOT, scratchFolder } from '../test/support/library.js';
import { connect } from '../test/support/mcp.js';
import { WITH_MODEL } from '../test/support/model.js';

// Without what `npm run` adds, which would put this clone's tools within the install's reach.
const shell = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(name),
  ),
);
shell.PATH = process.env.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');

// No --prefer-offline here. To prepare a git package, npm starts a second install into the same
// prefix, which fails if it gets there before the first has finished unpacking.
function npm(cwd, ...args) {
  execFileSync('npm', [...args, '--loglevel=error'], {
    cwd,
    env: shell,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

async function use(command, cwd) {
  const library = await newLibrary({ embedded: true, fromNothing: true });
  const env = environment({ ...library.env, ...WITH_MODEL });
  const mcp = await connect(new StdioClientTransport({ command, args: ['mcp'], env, cwd }));
  const server = spawn(command, ['serve'], { env, cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const pair = { sessionId: 'demo', iterationIndex1: 1, iterationIndex2: 2, visual: true };
    const compared = await mcp.call('compare-iterations', pair);
    assert.deepEqual(compared.data.differences.promptDiff.added, ['a red sailboat']);

    const [greeting] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(120_000) });
    const url = /ready at (\S+)/.exec(greeting)[1];
    const resolved = await fetch(`${url}/api/v1/sessions/demo/resolve?reference=stary+night`);
    assert.equal((await resolved.json()).data.resolvedIndex, 5);
    await fetch(`${url}/api/v1/model/installation`, { method: 'POST' });
    const ship = await fetch(`${url}/api/v1/sessions/demo/resolve?reference=the+ship`);
    assert.equal((await ship.json()).data.iteration.matchInfo.matchedBy, 'meaning');
    for (const path of ['/', '/docs', '/docs/swagger-ui-bundle.js']) {
      assert.equal((await fetch(url + path)).status, 200, path);
    }
  } finally {
    await mcp.close();
    if (server.kill()) await once(server, 'exit');
    await library.remove();
  }
}

/** npm ignores the lock file of a package that it installs, so only the pins decide these. */
function checkVersions(prefix) {
  const installed = join(prefix, 'lib/node_modules/pentimento');
  const load = createRequire(join(installed, 'package.json'));
  for (const [name, version] of Object.entries(load('./package.json').dependencies)) {
    assert.equal(load(`./node_modules/${name}/package.json`).version, version, name);
    assert.ok(!existsSync(join(installed, 'node_modules/pg/node_modules', name)), name);
  }
}

const folder = await scratchFolder();
try {
  npm(ROOT, 'pack', '--pack-destination', folder);
  const sources = {
    'npm-pack': [join(folder, (await readdir(folder))[0])],
    git: ['--install-links', `git+${pathToFileURL(ROOT)}`],
  };
  for (const [name, source] of Object.entries(sources)) {
    const prefix = join(folder, name);
    npm(folder, 'install', '--global', '--prefix', prefix, ...source);
    checkVersions(prefix);
    await use(join(prefix, 'bin/pentimento'), folder);
    console.log(`Installed from ${name}: serve and mcp work.`);
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
