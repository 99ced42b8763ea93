import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { TAR } from './support/archives.js';
import { eventually, MAIN, run } from './support/command.js';
import { Ledger, seeded } from './support/ledger.js';
import { newLibrary, query, scratchFolder } from './support/library.js';
import { overHttp } from './support/mcp.js';
import { png, sha256 } from './support/pictures.js';
import { describeWith, INITDB, startPostgres, startSeaweed, WEED } from './support/servers.js';
import { restClient, spawnService, startService } from './support/service.js';

describeWith({ "Postgres's initdb": INITDB, "SeaweedFS's weed (on PATH or in TEST_WEED)": WEED })(
  'two replicas on one Postgres and one bucket',
  () => {
    let postgres, seaweed, library, one, other;
    const readiness = async ({ url }) => (await fetch(`${url}/readyz`)).status;
    const keyOf = (image) => `${sha256(image).slice(0, 2)}/${sha256(image)}`;
    const record = async (service, prompt) =>
      service.post('/sessions/outage/iterations', {
        prompt,
        image: (await png(prompt)).toString('base64'),
      });

    beforeAll(async () => {
      [postgres, seaweed] = await Promise.all([startPostgres(), startSeaweed()]);
      // Nobody can make a folder inside a file.
      const noFolder = { PENTIMENTO_DATA_DIR: `${MAIN}/data` };
      library = {
        env: { ...seaweed.env, ...noFolder, DATABASE_URL: postgres.url, PENTIMENTO_DEMO: 'true' },
      };
      [one, other] = await Promise.all([spawnService({ library }), spawnService({ library })]);
    });

    afterAll(async () => {
      await Promise.all([one?.stop(), other?.stop()]);
      await Promise.all([postgres?.remove(), seaweed?.remove()]);
    });

    it('start at the same instant with no data folder, and migrate once', async () => {
      const runs = await query(
        postgres.url,
        'SELECT DISTINCT count(*)::int FROM pentimento_migrations GROUP BY name',
      );
      expect(runs).toEqual([{ count: 1 }]);
      expect((await other.get('/sessions/demo')).data.iterationCount).toBe(12);
    });

    it("see each other's writes at the next read, over REST and MCP", async () => {
      const pair = await Promise.all(
        [one, other].map(async (rest) => ({ rest, mcp: await overHttp(rest.url) })),
      );
      for (const [index, reference] of ['heron', 'walrus', 'otter', 'badger'].entries()) {
        const [writer, reader] = index % 2 ? pair : pair.toReversed();
        const resolve = async () =>
          (await reader.mcp.call('resolve-iteration-reference', { sessionId: 'both', reference }))
            .body;
        const image = await png(reference);
        expect((await resolve()).status).toBe('error');
        await writer.mcp.call('record-iteration', {
          sessionId: 'both',
          prompt: `a ${reference}`,
          image: image.toString('base64'),
        });
        expect((await resolve()).data).toMatchObject({ resolvedIndex: index });
        expect((await reader.rest.get(`/sessions/both/iterations/${index}/image`)).bytes).toEqual(
          image,
        );
      }
      await one.delete('/sessions/both/iterations/0?permanent=true');
      expect((await other.get('/sessions/both/resolve', { reference: 'heron' })).body.code).toBe(
        'NO_MATCH',
      );
      await Promise.all(pair.map(({ mcp }) => mcp.close()));
    });

    it('export, restore and verify through the bucket', async () => {
      const { bytes } = await one.get('/archive', { sessionId: 'both' });
      await one.delete('/sessions/both?permanent=true');
      expect((await other.post('/archive', bytes, TAR)).data.sessions).toMatchObject([
        { outcome: 'restored' },
      ]);
      const stray = await png('stray');
      await seaweed.put(keyOf(stray), stray);
      expect((await one.get('/verification')).data.counts).toEqual({
        checked: 15,
        missing: 0,
        corrupt: 0,
        orphaned: 1,
        leftover: 0,
      });
      expect((await other.delete('/orphans')).data).toEqual({ orphaned: 1, leftover: 0 });
    });

    it('never remove an image that the other is recording, and free it when both let go', async () => {
      const churn = async (service, id, image) => {
        for (let turn = 0; turn < 10; turn++) {
          await service.record(id, { prompt: 'race', image });
          expect(sha256((await service.get(`/sessions/${id}/iterations/0/image`)).bytes)).toBe(
            sha256(image),
          );
          await service.delete(`/sessions/${id}?permanent=true`);
        }
      };
      const image = await png('race');
      await Promise.all([churn(one, 'race-1', image), churn(other, 'race-2', image)]);
      await eventually(async () => !(await seaweed.has(keyOf(image))));
    });

    it("keep namespaces apart, and honour each other's keys and signed links", async () => {
      const env = { PENTIMENTO_API_KEY: 'k'.repeat(40) };
      const pair = await Promise.all([1, 2].map(() => startService({ library, env })));
      const [first, second] = pair;
      try {
        const [image, own] = await Promise.all([png('held twice'), png('held once')]);
        const { key } = (await first.post('/keys', { namespace: 'leaver' })).data;
        const [here, there] = pair.map(({ url }) => restClient(url, key));
        await second.record('twice', { prompt: 'a stork', image });
        await here.record('twice', { prompt: 'a lynx', image }, { image: own });
        expect((await there.get('/sessions')).data.items).toMatchObject([{ iterationCount: 2 }]);
        expect((await there.get('/search', { q: 'stork' })).data.items).toEqual([]);

        const { data } = await here.get('/sessions/twice/iterations/0', { signFor: 600 });
        const link = data.imageUrl.replace(first.url, second.url);
        expect(Buffer.from(await (await fetch(link)).arrayBuffer())).toEqual(image);

        await first.delete('/namespaces/leaver');
        await eventually(async () => (await fetch(link)).status === 403);
        expect((await there.get('/sessions')).status).toBe(401);
        await eventually(async () => !(await seaweed.has(keyOf(own))));
        expect((await second.get('/sessions/twice/iterations/0/image')).bytes).toEqual(image);
      } finally {
        await first.post('/keys/prune');
        await Promise.all(pair.map((service) => service.stop()));
      }
      await eventually(async () => {
        const replies = await Promise.all([one, other].map((service) => service.get('/sessions')));
        return replies.every(({ status }) => status === 200);
      });
    });

    it('take in an embedded library by the commands, and refuse it their bucket', async () => {
      const embedded = await newLibrary({ embedded: true, demo: false });
      const folder = await scratchFolder();
      const file = join(folder, 'moved.tar');
      const source = await startService({ library: embedded });
      try {
        const image = await png('moved');
        await source.record('moved', { prompt: 'a moved pelican', image });
        expect((await run(['export', file, '--session', 'moved'], embedded.env)).code).toBe(0);
        await source.stop();
        expect(await run(['restore', file], { PENTIMENTO_URL: one.url })).toMatchObject({
          code: 0,
        });
        expect((await other.get('/search', { q: 'pelican' })).data.items).toHaveLength(1);
        expect((await other.get('/sessions/moved/iterations/0/image')).bytes).toEqual(image);

        expect(await run(['serve'], { ...embedded.env, ...seaweed.env })).toMatchObject({
          code: 1,
          stderr: expect.stringContaining('s3://images belong to another database'),
        });
      } finally {
        await source.stop();
        await Promise.all([embedded.remove(), rm(folder, { recursive: true })]);
      }
    });

    it('refuse to start with wrong credentials', async () => {
      const { code, stderr } = await run(['serve'], {
        ...library.env,
        AWS_SECRET_ACCESS_KEY: 'no',
      });
      expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('credentials') });
    });

    it('lose nothing acknowledged when one is killed under load', async () => {
      const ledger = new Ledger('kill', seeded('replicas'));
      const enough = new AbortController();
      const loads = Promise.all([ledger.load(one), ledger.load(other, enough.signal)]);
      await Promise.race([loads, ledger.until(({ deleted }) => deleted >= 6)]);
      await one.stop('SIGKILL');
      const deletedBefore = ledger.counts.deleted;
      await Promise.race([loads, ledger.until(({ deleted }) => deleted >= deletedBefore + 3)]);
      expect(ledger.counts.deleted).toBeGreaterThanOrEqual(deletedBefore + 3);
      enough.abort();
      await loads;
      await ledger.check(other);
      expect((await other.get('/verification')).data.counts).toMatchObject({
        missing: 0,
        corrupt: 0,
      });
    });

    it.each([
      ['the database crashes', () => postgres.stop('SIGQUIT'), () => postgres.start()],
      ['the database is restarted', () => postgres.stop('SIGINT'), () => postgres.start()],
      ['the object store hangs', () => seaweed.signal('SIGSTOP'), () => seaweed.signal('SIGCONT')],
      ['the object store is down', () => seaweed.stop(), () => seaweed.start()],
    ])('answer UNAVAILABLE while %s, and heal by themselves', async (outage, begin, end) => {
      const acknowledged = new Map();
      const refusals = [];
      const write = async (client) => {
        for (let count = 0; ; count++) {
          const prompt = `${outage} ${client} ${count}`;
          const { body, data } = await record(other, prompt);
          if (!data) return refusals.push(body.code);
          acknowledged.set(data.index, prompt);
        }
      };
      const writing = Promise.all([1, 2, 3].map(write));
      await eventually(() => acknowledged.size > 5 || refusals.length > 0);
      expect(refusals).toEqual([]);
      await begin();
      try {
        expect(await readiness(other)).toBe(503);
        expect((await fetch(`${other.url}/healthz`)).status).toBe(200);
        await writing;
      } finally {
        await end();
      }
      expect(refusals).toEqual(Array(3).fill('UNAVAILABLE'));

      await eventually(async () => (await readiness(other)) === 200);
      expect((await record(other, `after ${outage}`)).status).toBe(201);
      for (const [index, prompt] of acknowledged) {
        const { bytes } = await other.get(`/sessions/outage/iterations/${index}/image`);
        expect(sha256(bytes)).toBe(sha256(await png(prompt)));
      }
    });
  },
);
