import { once } from 'node:events';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import { eventually, run } from './support/command.js';
import { query, SERVER_URL } from './support/library.js';
import { aLibrary, aService, aSpawnedService } from './support/per-test.js';
import { png } from './support/pictures.js';
import { folderContents } from './support/snapshot.js';

const readiness = async ({ url }) => (await fetch(`${url}/readyz`)).status;

it('SIGTERM finishes the requests in flight, on the port and on the local socket', async () => {
  const library = await aLibrary({ demo: true });
  const service = await aSpawnedService({ library });
  const { port } = new URL(service.url);
  const { socketPath } = await library.owner();
  const silent = connect(port, '127.0.0.1').on('error', () => undefined);
  const agent = new Agent({ keepAlive: true });
  const headers = { 'content-type': 'application/json', expect: '100-continue' };
  const calls = [{ host: '127.0.0.1', port }, { socketPath }].map((door) =>
    request({ ...door, agent, headers, method: 'POST', path: '/api/v1/sessions/late/iterations' }),
  );
  await Promise.all(calls.map((call) => once(call, 'continue')));

  const stopped = service.stop('SIGTERM');
  await eventually(async () => silent.destroyed && !(await library.owner()));
  for (const [index, call] of calls.entries()) {
    call.end(JSON.stringify({ prompt: 'late', image: (await png(index)).toString('base64') }));
    const [response] = await once(call, 'response');
    expect((await json(response)).data).toMatchObject({ index });
  }
  expect((await stopped).code).toBe(0);
});

describe('a database and its images', () => {
  const imagesOf = ({ dataDir }) => join(dataDir, 'images');

  it("turn /readyz red and are refused at start once the images are another library's", async () => {
    const [ours, theirs] = [await aLibrary(), await aLibrary()];
    const [service, other] = await Promise.all(
      [ours, theirs].map((library) => aService({ library })),
    );
    await other.record('theirs', { prompt: 'theirs', image: await png('theirs') });
    await other.stop();
    await rm(imagesOf(ours), { recursive: true });
    await rename(imagesOf(theirs), imagesOf(ours));
    const before = await folderContents(imagesOf(ours));

    expect(await readiness(service)).toBe(503);
    await service.stop();
    for (const command of [['serve'], ['verify', '--remove-orphans']]) {
      expect(await run(command, ours.env)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('belong to another database'),
      });
    }
    expect(await folderContents(imagesOf(ours))).toEqual(before);
  });

  it('are refused when the images are lost, with a way to keep the history', async () => {
    const library = await aLibrary({ demo: false });
    const first = await aService({ library });
    await first.record('kept', { prompt: 'a heron', image: await png('lost') });
    await first.stop();
    await rm(imagesOf(library), { recursive: true });

    const { code, stderr } = await run(['serve'], library.env);
    const [, id, path] = /write (\S+) to (\S+) to go on/.exec(stderr);
    expect([code, path]).toEqual([1, join(imagesOf(library), 'library-id')]);
    await mkdir(imagesOf(library));
    await writeFile(path, id);
    const service = await aService({ library });
    expect((await service.get('/sessions/kept/iterations/0')).data.prompt).toBe('a heron');
    expect((await service.get('/verification')).data.counts).toMatchObject({ missing: 1 });
  });

  if (SERVER_URL) {
    it('are refused when a newer version has migrated the server', async () => {
      const library = await aLibrary({ demo: true });
      await (await aService({ library })).stop();
      await query(
        library.env.DATABASE_URL,
        "INSERT INTO pentimento_migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')",
      );
      expect(await run(['serve'], library.env)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('a newer Pentimento'),
      });
    });
  }
});
