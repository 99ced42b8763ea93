// Uses the Windows build as a user would, twice on one data folder. `.ci/wine` sets it up.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { environment, eventually } from '../test/support/command.js';
import { WITH_MODEL } from '../test/support/model.js';
import { png } from '../test/support/pictures.js';
import { restClient, spawnService } from '../test/support/service.js';
import { newLibrary } from '../test/support/library.js';

const [nodeExe, app, generatorFiles] = process.argv.slice(2);
const dataDir = join(app, '../library (2)');
const pictures = join(app, '../output [new]');
const PROMPTS = ['sunset over mountains', 'sunset over the ocean', 'a café at night'];
/** A guard against hangs, on a machine that may be busy. */
const TIMEOUT_MS = 400_000;

/** Wine's drive Z: is the root of this machine. */
const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;

let started = 0;
/** Starts node.exe. It writes to files, as under Wine it cannot write to a Unix pipe. */
function startNode(...args) {
  const logs = ['out', 'err'].map((name) => join(app, `../${started++}.${name}`));
  const files = logs.map((path) => fs.openSync(path, 'w'));
  const child = spawn('wine', [nodeExe, ...args], {
    cwd: app,
    env: environment({ ...WITH_MODEL, PENTIMENTO_DATA_DIR: onWindows(dataDir), LC_ALL: 'C.UTF-8' }),
    stdio: ['ignore', ...files],
    timeout: 3 * TIMEOUT_MS,
  });
  files.forEach((file) => fs.closeSync(file));
  const [stdout, stderr] = logs.map((path) => () => fs.readFileSync(path, 'utf8'));
  const ended = once(child, 'exit').then(([code]) => ({
    code,
    stdout: stdout(),
    stderr: stderr(),
  }));
  return { child, stdout, stderr, ended };
}

async function node(...args) {
  const { code, stdout, stderr } = await startNode(...args).ended;
  assert.equal(code, 0, `${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

const command = async (...args) => JSON.parse(await node('dist/main.js', ...args, '--json')).data;

async function serve() {
  const server = startNode('dist/main.js', 'serve');
  const url = await eventually(() => {
    assert.equal(server.child.exitCode, null, server.stderr());
    return /ready at (\S+)/.exec(server.stdout())?.[1];
  }, TIMEOUT_MS);
  const stop = (signal) => (server.child.kill(signal), server.ended);
  return { url, stop, ...restClient(url, undefined) };
}

async function step(name, work) {
  const result = await work();
  console.log(`Under Wine: ${name}`);
  return result;
}

/** What was read from each file of a session, in an order that no clock decides. */
async function readings(service, sessionId) {
  const items = [];
  const { iterationCount } = (await service.get(`/sessions/${sessionId}`)).data;
  for (let index = 0; index < iterationCount; index++) {
    const { data } = await service.get(`/sessions/${sessionId}/iterations/${index}`);
    items.push(JSON.stringify([data.imageHash, data.prompt, data.parameters, data.source]));
  }
  return items.sort();
}

async function readingsOnLinux() {
  const library = await newLibrary({ embedded: true });
  const env = { PENTIMENTO_IMPORT_ROOTS: generatorFiles };
  const service = await spawnService({ library, env });
  try {
    await service.post('/sessions/real/imports', { paths: [generatorFiles] });
    return await readings(service, 'real');
  } finally {
    await service.stop();
    await library.remove();
  }
}

/** Imports, resolves and compares. The first time, the files are new. */
async function useCommands(outcome) {
  const report = await command('import', onWindows(pictures), '--session', 'poster');
  assert.equal(report.counts[outcome], PROMPTS.length, JSON.stringify(report));
  if (generatorFiles) {
    const { counts } = await command('import', onWindows(generatorFiles), '--session', 'real');
    assert.ok(counts[outcome] > 0 && (outcome === 'imported' || counts.imported === 0));
  }
  assert.equal((await command('resolve', 'poster', 'café')).resolvedIndex, 2);
  const { differences } = await command('compare', 'poster', 'mountain', 'ocean', '--visual');
  assert.deepEqual(differences.promptDiff.modified, ['mountains → the ocean']);
  assert.ok(differences.visual.changedRatio > 0, JSON.stringify(differences.visual));
}

const OVER_STDIO = `
  import { Client } from '@modelcontextprotocol/sdk/client/index.js';
  import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
  const client = new Client({ name: 'check', version: '1' });
  const server = { command: process.execPath, args: ['dist/main.js', 'mcp'], env: process.env };
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
  const input = { sessionId: 'poster', reference: 'ocean' };
  const { content } = await client.callTool({ name: 'resolve-iteration-reference', arguments: input });
  console.log(content[0].text);
  await client.close();`;

/** The file is opened with no sharing, as some antivirus programs do. */
const RENAME_WHILE_HELD = `
  import { writeDurably } from './dist/platform/files/durable-file.js';
  fs.writeFileSync('other', '');
  const UV_FS_O_EXLOCK = 0x10000000;
  const held = fs.openSync('held', fs.constants.O_CREAT | fs.constants.O_RDWR | UV_FS_O_EXLOCK);
  await fs.promises.rename('other', 'held').catch(() => console.log('refused'));
  setTimeout(() => fs.closeSync(held), 500);
  await writeDurably('held', 'written');
  console.log(fs.readFileSync('held', 'utf8'));`;

const script = (source) => node('--input-type=module', '-e', source);

fs.mkdirSync(pictures);
for (const [index, prompt] of PROMPTS.entries()) {
  fs.writeFileSync(join(pictures, `take (${index}).png`), await png(prompt));
  fs.writeFileSync(join(pictures, `take (${index}).txt`), `${prompt}\r\n`);
}

const [first, expected] = await step('the first start', () =>
  Promise.all([serve(), generatorFiles && readingsOnLinux()]),
);
await step('import, resolve and compare', () => useCommands('imported'));
await step('the model is fetched, and matches by meaning', async () => {
  assert.equal((await command('model', 'install')).state, 'ready');
  assert.equal((await command('resolve', 'poster', 'the sea')).resolvedIndex, 1);
});
await step('the page and Swagger UI', async () => {
  for (const path of ['/', '/docs', '/docs/swagger-ui-bundle.js']) {
    assert.equal((await fetch(first.url + path)).status, 200, path);
  }
});
await step('a kill', () => first.stop('SIGKILL'));

await step('the same commands with no server', () => useCommands('duplicate'));
await step('MCP over stdio', async () => {
  assert.equal(JSON.parse(await script(OVER_STDIO)).data.resolvedIndex, 1);
});
await step('export', () => node('dist/main.js', 'export', onWindows(join(pictures, 'all.tar'))));

const second = await step('a second start, in place of the background owner', serve);
await step('every image is whole, and was read as on Linux', async () => {
  const { counts } = (await second.get('/verification')).data;
  assert.deepEqual([counts.missing, counts.corrupt], [0, 0]);
  assert.ok(counts.checked > PROMPTS.length);
  if (expected) assert.deepEqual(await readings(second, 'real'), expected);
});
await step('an upload', async () => {
  const files = new FormData();
  files.append('files', new Blob([await png('upload')]), 'upload.png');
  assert.equal((await second.post('/sessions/poster/imports', files)).data.counts.imported, 1);
});
await step('Ctrl-C', async () => {
  assert.equal((await second.stop('SIGINT')).code, 0);
});

await step('a damaged database is named', async () => {
  fs.truncateSync(join(dataDir, 'postgres/global/pg_control'));
  const { code, stderr } = await startNode('dist/main.js', 'log').ended;
  assert.equal(code, 1);
  assert.match(stderr, /global\/pg_control is empty/);
});
await step('a refused rename is retried', async () => {
  assert.match(await script(RENAME_WHILE_HELD), /^refused\s+written\s+$/);
});
