import { mkdir, rename, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { generated, iterationsOf, promptsOf, writeFiles } from './import.fixture.js';
import { eventually, run } from './support/command.js';
import { newLibrary, scratchFolder } from './support/library.js';
import { restClient, startService } from './support/service.js';

const KEY = 'a-key-that-is-long-enough-for-tests';
let scratch, home, root, library, service;

const start = () =>
  startService({
    library,
    env: { HOME: home, USERPROFILE: home, PENTIMENTO_IMPORT_ROOTS: root, PENTIMENTO_API_KEY: KEY },
  });
beforeAll(async () => {
  scratch = await scratchFolder();
  [home, root] = ['home', 'root'].map((name) => join(scratch, name));
  await Promise.all([mkdir(home), mkdir(root)]);
  library = await newLibrary({ demo: false });
  service = await start();
});
afterAll(async () => {
  await service?.stop();
  await library?.remove();
  await rm(scratch, { recursive: true });
});

const reaches = (path, wanted) =>
  eventually(async () => {
    const folder = (await service.get('/folders')).data.items.find((one) => one.path === path);
    return Object.entries(wanted).every(([name, value]) => folder[name] === value) && folder;
  });

it('keeps watching across a restart, and catches up', async () => {
  const path = await writeFiles(join(root, 'castle'), { 'a.png': generated('a castle') });
  expect((await service.post('/folders', { path })).data).toMatchObject({ path, split: null });
  await reaches(path, { state: 'watching', pictures: 1 });

  await service.stop();
  await writeFiles(path, { 'b.png': [generated('a castle in fog'), 1] });
  service = await start();
  const { id } = await reaches(path, { state: 'watching', pictures: 2 });
  expect(await promptsOf(service, 'castle')).toEqual(['a castle', 'a castle in fog']);

  expect((await service.delete(`/folders/${id}`)).status).toBe(200);
  expect((await service.delete(`/folders/${id}`)).status).toBe(404);
  expect(await iterationsOf(service, 'castle')).toHaveLength(2);
});

it('shows a folder as missing, and picks it up when it returns', async () => {
  const [path, away] = [join(root, 'drive'), join(scratch, 'away')];
  await service.post('/folders', {
    path: await writeFiles(path, { 'a.png': generated('a moth') }),
  });
  await reaches(path, { state: 'watching', pictures: 1 });
  await rename(path, away);
  await reaches(path, { state: 'missing', problem: null });
  expect((await service.post('/folders', { path })).data.state).toBe('missing');
  await rename(await writeFiles(away, { 'b.png': [generated('a moth at night'), 1] }), path);
  await reaches(path, { state: 'watching', pictures: 2 });
  expect(await promptsOf(service, 'drive')).toEqual(['a moth', 'a moth at night']);
});

it('refuses a folder that does not exist, and does not remember it', async () => {
  const path = join(root, 'mistyped');
  const error = `There is no folder '${path}' to watch.`;
  expect((await service.post('/folders', { path })).body).toMatchObject({
    code: 'VALIDATION_FAILED',
    error,
  });
  expect(await run(['folders', 'add', path], library.env)).toMatchObject({
    code: 1,
    stderr: `${error}\n`,
  });
  expect((await service.get('/folders')).data.items.map((one) => one.path)).not.toContain(path);
});

it('refuses a folder inside or around a watched one, which would be imported twice', async () => {
  const add = async (path) => (await service.post('/folders', { path: join(root, path) })).body;
  for (const path of ['studio/output/today', 'studio/output-2']) {
    await mkdir(join(root, path), { recursive: true });
  }
  await add('studio/output');
  for (const path of ['studio', 'studio/output/today']) {
    expect(await add(path)).toMatchObject({ code: 'CONFLICT' });
  }
  for (const path of ['studio/output', 'studio/output-2']) {
    expect(await add(path)).toMatchObject({ status: 'success' });
  }
});

it('takes over HTTP only what is under the roots, and follows no link out of them', async () => {
  const outside = await writeFiles(join(scratch, 'private'), { 'a.png': generated('a secret') });
  const path = await writeFiles(join(root, 'linked'), { 'a.png': generated('a boat') });
  await symlink(outside, join(path, 'link'));
  for (const refused of [outside, home, join(path, 'link'), `${root}/../private`]) {
    expect((await service.post('/folders', { path: refused })).status).toBe(403);
  }
  expect((await service.post('/folders', { path: join(path, 'a.png') })).status).toBe(400);
  await service.post('/folders', { path });
  expect((await reaches(path, { state: 'watching' })).problem).toMatch(
    /^link: .*PENTIMENTO_IMPORT_ROOTS/,
  );
  expect(await promptsOf(service, 'linked')).toEqual(['a boat']);
});

it("offers the generators' output folders, which a key that can write may add", async () => {
  const offered = {
    'ComfyUI/output': 'ComfyUI',
    'Downloads/ComfyUI_windows_portable/ComfyUI/output': 'ComfyUI',
    'ai/stable-diffusion-webui/outputs': 'AUTOMATIC1111',
    'ai/stable-diffusion-webui-forge/outputs': 'Forge',
    'invokeai/outputs/images': 'InvokeAI',
  };
  for (const folder of [
    ...Object.keys(offered),
    'Documents/taxes/output',
    '.trash/ComfyUI/output',
    'Fooocus',
  ]) {
    await mkdir(join(home, folder), { recursive: true });
  }
  const { items } = (await service.get('/folders/offers')).data;
  expect(new Set(items)).toEqual(
    new Set(
      Object.entries(offered).map(([path, generator]) => ({ path: join(home, path), generator })),
    ),
  );

  const reader = restClient(
    service.url,
    (await service.post('/keys', { name: 'reader', readOnly: true })).data.key,
  );
  const path = join(home, 'ComfyUI/output');
  expect((await reader.get('/folders/offers')).data.items).toEqual([]);
  expect((await reader.post('/folders', { path })).status).toBe(403);
  expect((await service.post('/folders', { path: join(home, 'ComfyUI') })).status).toBe(403);
  const { data } = await service.post('/folders', { path });
  expect((await reader.delete(`/folders/${data.id}`)).status).toBe(403);
});

it('adds, lists and removes any folder from the command', async () => {
  const path = await writeFiles(join(scratch, 'mine'), { 'owl_001.png': generated('an owl') });
  await run(['folders', 'add', 'mine', '--split', 'prefix'], library.env, { cwd: scratch });
  await reaches(path, { state: 'watching' });
  expect(await promptsOf(service, 'owl')).toEqual(['an owl']);
  expect((await run(['folders'], library.env)).stdout).toContain(
    `${path}  --split prefix\n    Watching 1 picture.`,
  );
  expect((await run(['folders', 'remove', path], library.env)).stdout).toBe(
    `${path} is no longer watched.\n`,
  );
});

it('names its commands when it is given another word', async () => {
  expect(await run(['folders', 'bogus'], library.env)).toMatchObject({
    code: 1,
    stderr: "error: unknown command 'bogus'; use list, add <folder> or remove <folder>\n",
  });
  const { stdout } = await run(['folders', '--json'], library.env);
  expect(JSON.parse(stdout).status).toBe('success');
});
