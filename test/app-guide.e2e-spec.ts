import { execFile, spawn } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { describeInBrowser, launchBrowser } from './support/browser.js';
import { eventually } from './support/command.js';
import { ROOT } from './support/library.js';
import { aService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

const KEY = 'k'.repeat(40);
const program = (path) => join(ROOT, 'node_modules', path);

let service, folder, app, address;
let output = '';
const inFolder = (...args) => promisify(execFile)(process.execPath, args, { cwd: folder });

beforeAll(async () => {
  service = await startService({ env: { PENTIMENTO_API_KEY: KEY, PENTIMENTO_DEMO: 'false' } });
  // Inside the project, so that the app finds the packages that the guide has the reader install.
  await mkdir(join(ROOT, 'coverage'), { recursive: true });
  folder = await mkdtemp(join(ROOT, 'coverage', 'app-'));
  const guide = await readFile(join(ROOT, 'docs/applications.md'), 'utf8');
  await writeFile(join(folder, 'app.mts'), /```ts\n(.*?)```/s.exec(guide)[1]);
  await writeFile(join(folder, 'fox.png'), await png('fox', 64, 48));
  await writeFile(join(folder, 'owl.png'), await png('owl', 32, 48));
  const generator = program('openapi-typescript/bin/cli.js');
  await inFolder(generator, `${service.url}/openapi.json`, '--output', 'pentimento.d.ts');

  const env = { ...process.env, PENTIMENTO_URL: service.url, PENTIMENTO_API_KEY: KEY };
  app = spawn(process.execPath, ['--import', 'tsx', 'app.mts'], { cwd: folder, env });
  for (const stream of [app.stdout, app.stderr]) stream.on('data', (text) => (output += text));
  address = await eventually(() => {
    if (app.exitCode !== null) throw new Error(output);
    return /Open (\S+)\/user-1\n/.exec(output)?.[1];
  });
});
afterAll(async () => {
  app?.kill();
  await service?.stop();
  await rm(folder, { recursive: true, force: true });
});

it("has an app that fits the generated client's types", async () => {
  const options = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node';
  const checked = inFolder(program('typescript/bin/tsc'), ...options.split(' '), 'app.mts');
  expect(await checked.catch((failure) => failure)).toMatchObject({ stdout: '', stderr: '' });
});

it("records each user's job, and hears of it in that user's feed", async () => {
  await eventually(() => output.match(/^user-\d: /gm)?.length === 2);
  expect(output.match(/^user-\d: Recorded/gm).sort()).toEqual([
    'user-1: Recorded',
    'user-2: Recorded',
  ]);
  const found = async (user) =>
    (await service.get('/search', { q: 'metadata.job:job-1' }, { 'pentimento-namespace': user }))
      .data.items;
  expect([await found('user-1'), await found('user-2')]).toMatchObject([
    [{ metadata: { job: 'job-1' } }],
    [],
  ]);
});

describeInBrowser('in a browser', () => {
  let browser, page;
  beforeAll(async () => (page = await (browser = await launchBrowser()).newPage()));
  afterAll(() => browser?.close());

  it('shows each user their own picture from another origin', async () => {
    const widthsAt = async (path) => {
      await page.goto(address + path);
      return page.$$eval('img', (images) => images.map(({ naturalWidth }) => naturalWidth));
    };
    expect([await widthsAt('/user-1'), await widthsAt('/user-2')]).toEqual([[64], [32]]);
  });

  it("lets a listed site's page write with a user's key, and read the reply's headers", async () => {
    const open = await aService({
      env: { PENTIMENTO_API_KEY: KEY, PENTIMENTO_CORS_ORIGINS: address },
    });
    const { key } = (await open.post('/keys', { namespace: 'user-1' })).data;
    const createFrom = async (site) => {
      await page.goto(`${site}/user-1`);
      return page.evaluate(
        ([url, secret]) =>
          fetch(`${url}/api/v1/sessions`, {
            method: 'POST',
            headers: { authorization: `Bearer ${secret}`, 'content-type': 'application/json' },
            body: '{}',
          }).then(({ status, headers }) => [status, headers.has('pentimento-action')], String),
        [open.url, key],
      );
    };
    expect(await createFrom(address)).toEqual([201, true]);
    expect(await createFrom(address.replace('127.0.0.1', 'localhost'))).toMatch(/Failed to fetch/);
  });
});
