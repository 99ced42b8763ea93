import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { eventually, launch } from './support/command.js';
import { isAlive } from './support/library.js';
import { overStdio } from './support/mcp.js';
import { afterThisTest, aLibrary, aService, aSpawnedService } from './support/per-test.js';
import { png, sha256 } from './support/pictures.js';
import { spawnService } from './support/service.js';

async function aClient(env) {
  const mcp = await overStdio(env);
  afterThisTest(() => mcp.close());
  return mcp;
}

async function record(mcp, prompt) {
  const dimensions = { width: 1, height: 1 };
  const { body } = await mcp.call('record-iteration', { sessionId: 'shared', prompt, dimensions });
  expect(body).toMatchObject({ status: 'success' });
  return body.data;
}

async function stored(mcp) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const { data } = await mcp.call('list-iterations', { sessionId: 'shared', limit: 200, cursor });
    items.push(...data.items);
    cursor = data.nextCursor;
  }
  return items.map(({ index, prompt }) => ({ index, prompt }));
}

describe('one data folder', () => {
  it('is shared by clients and a server that all start at once on nothing', async () => {
    const library = await aLibrary({ fromNothing: true });
    const [service, ...clients] = await Promise.all([
      aSpawnedService({ library }),
      ...[0, 1, 2].map(async (turn) => {
        const mcp = await aClient(library.env);
        await record(mcp, `client ${turn}`);
        return mcp;
      }),
    ]);
    await service.record('shared', 'server');

    for (const mcp of clients) {
      const prompts = (await stored(mcp)).map(({ prompt }) => prompt);
      expect(prompts.sort()).toEqual(['client 0', 'client 1', 'client 2', 'server']);
    }
    expect(await library.owner()).toMatchObject({ pid: service.pid, background: false });
  });

  it('keeps every acknowledged write, once, as owners come, go and are killed', async () => {
    const library = await aLibrary({ demo: true });
    const clients = await Promise.all([aClient(library.env), aClient(library.env)]);
    const acknowledged = [];
    let writing = true;
    const writers = clients.map(async (mcp, writer) => {
      for (let turn = 0; writing; turn++) {
        const { index, prompt } = await record(mcp, `writer ${writer} turn ${turn}`);
        acknowledged.push({ index, prompt });
      }
    });
    const moreWrites = () => {
      const goal = acknowledged.length + 10;
      return Promise.race([eventually(() => acknowledged.length >= goal), Promise.all(writers)]);
    };

    await moreWrites();
    process.kill((await library.owner()).pid, 'SIGKILL');
    await moreWrites();
    for (const signal of ['SIGKILL', 'SIGTERM']) {
      const background = await library.owner();
      const service = await spawnService({ library });
      await eventually(() => !isAlive(background.pid));
      await moreWrites();
      await service.stop(signal);
      await moreWrites();
    }
    writing = false;
    await Promise.all(writers);

    expect(await stored(clients[0])).toEqual(acknowledged.sort((a, b) => a.index - b.index));
  });

  it('has a background owner for as long as it has a user, and no longer', async () => {
    const library = await aLibrary({ demo: true });
    const starter = await aClient(library.env);
    await record(starter, 'one');
    const other = await aClient(library.env);
    const owner = await library.owner();

    process.kill(starter.pid, 'SIGKILL');
    await record(other, 'two');
    expect(await library.owner()).toEqual(owner);
    expect((await stat(dirname(owner.socketPath))).mode & 0o077).toBe(0);

    await other.close();
    await eventually(() => !isAlive(other.pid) && !isAlive(owner.pid), 60_000);
  });

  it('may have a path too long for a socket', async () => {
    const library = await aLibrary({ fromNothing: true });
    const dataDir = join(library.dataDir, 'uma pasta com espaços e acentuação '.repeat(4).trim());
    const env = { ...library.env, PENTIMENTO_DATA_DIR: dataDir };
    await aService({ library, env });
    expect(await record(await aClient(env), 'deep')).toMatchObject({ index: 0 });
  });

  it('is not used through an owner of another version', async () => {
    const service = await aService();
    const { library } = service;
    const record = JSON.stringify({ ...(await library.owner()), version: '99.0.0' });
    await writeFile(join(library.dataDir, 'run/owner.json'), record);
    const { body } = await (await aClient(library.env)).call('list-sessions');
    expect(body).toMatchObject({ code: 'CONFLICT', error: expect.stringContaining('99.0.0') });
  });
});

describe('pentimento mcp', () => {
  it('tells the model why the service cannot start', async () => {
    const { dataDir } = await aLibrary({ embedded: true, fromNothing: true });
    await mkdir(join(dataDir, 'images'));
    await writeFile(join(dataDir, 'images', 'library-id'), 'of a database elsewhere');
    const { body } = await (await aClient({ PENTIMENTO_DATA_DIR: dataDir })).call('list-sessions');
    expect(body).toMatchObject({
      code: 'UNAVAILABLE',
      error: expect.stringContaining('DATABASE_URL'),
    });
  });

  it('exits when its client has left', async () => {
    const { child, ended } = launch(['mcp'], (await aLibrary({ demo: true })).env);
    child.stdin.end();
    expect(await ended).toMatchObject({ code: 0, stdout: '' });
  });

  it('uses the service at PENTIMENTO_URL, and sends it local files', async () => {
    const service = await aService({ env: { PENTIMENTO_API_KEY: 'sesame' } });
    const here = await aLibrary({ embedded: true, fromNothing: true });
    const env = { ...here.env, PENTIMENTO_URL: service.url };
    const [imagePath, image] = [join(here.dataDir, 'local.png'), await png('remote')];
    await writeFile(imagePath, image);

    const mcp = await aClient({ ...env, PENTIMENTO_API_KEY: 'sesame' });
    await mcp.call('record-iteration', { sessionId: 'remote', imagePath });
    expect((await service.get('/sessions/remote/iterations/0')).data.imageHash).toBe(sha256(image));
    expect(await here.owner()).toBeUndefined();

    expect((await (await aClient(env)).call('list-sessions')).body).toMatchObject({
      code: 'UNAUTHENTICATED',
      error: expect.stringContaining('PENTIMENTO_API_KEY'),
    });
    await service.stop();
    expect((await mcp.call('list-sessions')).body.code).toBe('UNAVAILABLE');
  });
});
