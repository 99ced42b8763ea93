import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { unbundle } from './releases/folder-bundle.js';
import { RELEASES } from './releases/releases.js';
import { importFiles, lookUps, storedSessions } from './releases/sample-library.js';
import { TAR } from './support/archives.js';
import { schemaDrift } from './support/ask-database.js';
import { newLibrary, query } from './support/library.js';
import { bearer } from './support/raw-http.js';
import { describeWith, INITDB, startPostgres } from './support/servers.js';
import { restClient, startService } from './support/service.js';

/** The JSON of every iteration's parameters, in which nothing may be added or reordered. */
const parametersOf = (sessions) =>
  Object.keys(sessions)
    .sort()
    .flatMap((id) => sessions[id].iterations.map(({ parameters }) => JSON.stringify(parameters)));

/** `open(library)` puts the release's data in a library, and gives the service that serves it. */
function itOpensWhole(
  { sessions, lookUps: answers, receipt, keys },
  open,
  { isArchive = false } = {},
) {
  let library, service, client;
  const connect = () => {
    client = { url: service.url, ...restClient(service.url, isArchive ? undefined : keys.write) };
  };
  beforeAll(async () => {
    library = await newLibrary({ embedded: !isArchive || undefined, fromNothing: !isArchive });
    service = await open(library);
    connect();
  });
  afterAll(async () => {
    await service?.stop();
    await library.remove();
  });

  async function expectAllStored() {
    const found = await storedSessions(client);
    expect(Object.keys(found).sort()).toEqual(Object.keys(sessions).sort());
    expect(found).toMatchObject(sessions);
    expect(parametersOf(found)).toEqual(parametersOf(sessions));
  }

  it('resolves and searches as it did, from the first request', async () => {
    expect(await lookUps(client)).toEqual(answers);
  });

  it('has every session, branch, label, erasure and picture', async () => {
    await expectAllStored();
    const { counts } = (await client.get('/verification')).data;
    expect(counts).toMatchObject({ missing: 0, corrupt: 0, orphaned: 0, leftover: 0 });
  });

  it('has the schema of a new library', async () => {
    expect(await schemaDrift(service)).toEqual([]);
  });

  it('compares two ComfyUI pictures', async () => {
    const pair = { iterationIndex1: 0, iterationIndex2: 1 };
    const { differences } = (await client.get('/sessions/graphs/compare', pair)).data;
    expect(differences.parametersDetail).toEqual({ cfgScale: { from: 6.5, to: 4 } });
  });

  it('knows the files that were imported', async () => {
    const { bytes } = await client.get('/sessions/studio/iterations/2/image');
    const { files } = await importFiles(client, 'studio', [['00003.png', bytes]]);
    expect(files).toMatchObject([{ status: 'duplicate', index: 2 }]);
  });

  // An archive holds neither.
  if (!isArchive) {
    it('answers a retried call with its first result', async () => {
      const { path, body, headers, index } = receipt;
      expect((await client.post(path, body, headers)).data).toMatchObject({ index });
      expect((await client.post(path, { ...body, prompt: 'other' }, headers)).status).toBe(409);
    });

    it('gives each API key the rights that it had', async () => {
      const statuses = async (key) => [
        (await service.get('/sessions', undefined, key && bearer(key))).status,
        (await service.post('/sessions', { id: 'poster' }, key && bearer(key))).status,
      ];
      expect(await statuses(keys.write)).toEqual([200, 409]);
      expect(await statuses(keys.readOnly)).toEqual([200, 403]);
      expect(await statuses(keys.revoked)).toEqual([401, 401]);
      expect(await statuses(undefined)).toEqual([401, 401]);
    });
  }

  it('is the same at the next start', async () => {
    await service.stop();
    service = await startService({ library });
    connect();
    await expectAllStored();
    expect(await lookUps(client)).toEqual(answers);
  });

  it('goes on from where it was rolled back to', async () => {
    const { iterationCount, currentIndex } = sessions.poster;
    const [next] = await client.record('poster', 'a lighthouse and a pelican');
    expect(next).toMatchObject({ index: iterationCount, parentIndex: currentIndex });
    expect((await lookUps(client))['search q=lighthouse']).toEqual(
      [...answers['search q=lighthouse'], `poster ${iterationCount}`].sort(),
    );
  });

  it('keeps a picture that two sessions share when one is deleted', async () => {
    expect((await client.delete('/sessions/twin?permanent=true')).status).toBe(200);
    expect((await client.delete('/orphans')).status).toBe(200);
    expect((await client.get('/sessions/poster/iterations/0/image')).status).toBe(200);
  });
}

describe.each(RELEASES)('what $version wrote', ({ path, json }) => {
  describe('as a data folder', () => {
    itOpensWhole(json('embedded.json'), async (library) => {
      await unbundle(path('embedded.tar.br'), library.dataDir);
      return startService({ library });
    });
  });

  describe('as an archive', () => {
    const restored = async (library) => {
      const service = await startService({ library, env: { PENTIMENTO_DEMO: 'false' } });
      const { body } = await service.post('/archive', await readFile(path('archive.tar')), TAR);
      expect(body).toMatchObject({ status: 'success' });
      return service;
    };
    itOpensWhole(json('embedded.json'), restored, { isArchive: true });
  });

  describeWith({ "Postgres's initdb": INITDB })('on a Postgres server', () => {
    let postgres;
    itOpensWhole(json('server.json'), async (library) => {
      postgres = await startPostgres();
      await query(postgres.url, await readFile(path('server.sql'), 'utf8'));
      await unbundle(path('server.tar.br'), library.dataDir);
      library.env.DATABASE_URL = postgres.url;
      return startService({ library });
    });
    afterAll(() => postgres?.remove());
  });
});
