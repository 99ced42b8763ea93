import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { generated } from './import.fixture.js';
import { TAR } from './support/archives.js';
import { eventually } from './support/command.js';
import { ENDINGS, startRelay } from './support/database-relay.js';
import { newLibrary } from './support/library.js';
import { overHttp } from './support/mcp.js';
import { png } from './support/pictures.js';
import { describeWith, INITDB, startPostgres } from './support/servers.js';
import { form, startService } from './support/service.js';

/** Keys are checked before the gateway, so a loss at that statement is an HTTP reply of its own. */
function asRefusal(error) {
  if (error.code !== 503) throw error;
  return { body: JSON.parse(/\{.*/s.exec(error.message)[0]) };
}

describeWith({ "Postgres's initdb": INITDB })('a database that is lost at any statement', () => {
  let postgres, relay, library, service, mcp, purger;
  let sessions = 0;
  let pictures = 0;
  const healed = () => eventually(async () => (await fetch(`${service.url}/readyz`)).ok);

  beforeAll(async () => {
    postgres = await startPostgres();
    relay = await startRelay(postgres.url);
    library = await newLibrary({ embedded: true, fromNothing: true });
    const env = { DATABASE_URL: relay.url, PENTIMENTO_LOG_LEVEL: 'silent' };
    service = await startService({ library, env });
    mcp = await overHttp(service.url);
    purger = await service.provider('sessions/session-purger.service.js', 'SessionPurger');
  });

  afterAll(async () => {
    await mcp?.close();
    await service?.stop();
    await relay?.close();
    await Promise.all([postgres?.remove(), library?.remove()]);
  });

  const newId = () => `lost-${sessions++}`;

  /** One is made for every statement of every call, so it holds only what that call works on. */
  async function aSession(...iterations) {
    const id = newId();
    await service.record(id, ...iterations);
    return { id, path: `/sessions/${id}` };
  }

  const aPicture = () => png(pictures++);
  const pictured = async (prompt) => ({ prompt: `${prompt} ${newId()}`, image: await aPicture() });

  /** Each prepares, with the database there, the call during which it is to be lost. */
  const CALLS = {
    async record() {
      const { path } = await aSession('an otter');
      const body = { prompt: 'a badger', image: (await aPicture()).toString('base64') };
      return () => service.post(`${path}/iterations`, body, { 'idempotency-key': 'once' });
    },
    async 'record over MCP'() {
      const image = (await aPicture()).toString('base64');
      const input = { sessionId: newId(), prompt: 'a badger', image };
      return () => mcp.call('record-iteration', input).catch(asRefusal);
    },
    async import() {
      const { id, path } = await aSession('an otter');
      const files = form({ files: [generated(`a pelican of ${id}`), 'pelican.png'] });
      return () => service.post(`${path}/imports`, files);
    },
    async attach() {
      const { path } = await aSession('an otter');
      const image = await aPicture();
      return () => service.put(`${path}/iterations/0/image`, form({ image }));
    },
    async label() {
      const { path } = await aSession('an otter');
      return () => service.put(`${path}/labels/best`, { iterationIndex: 0 });
    },
    async 'roll back'() {
      const { path } = await aSession('a walrus', 'an otter');
      return () => service.post(`${path}/rollback`, { iterationIndex: 0 });
    },
    async erase() {
      const { path } = await aSession(await pictured('a heron of'), 'an otter');
      return () => service.delete(`${path}/iterations/0?permanent=true`);
    },
    async delete() {
      const { path } = await aSession(await pictured('a heron of'));
      return () => service.delete(`${path}?permanent=true`);
    },
    async resolve() {
      const { path } = await aSession('a walrus', 'an otter');
      return () => service.get(`${path}/resolve`, { reference: 'the wallrus' });
    },
    async compare() {
      const { path } = await aSession(await pictured('a heron of'), await pictured('a walrus of'));
      return () => service.get(`${path}/compare`, { iterationIndex1: 0, iterationIndex2: 1 });
    },
    async restore() {
      const { id, path } = await aSession(await pictured('a heron of'), 'an otter');
      const { bytes } = await service.get('/archive', { sessionId: id });
      await service.delete(`${path}?permanent=true`);
      return () => service.post('/archive', bytes, TAR);
    },
  };

  const cases = Object.keys(CALLS).flatMap((call) =>
    Object.keys(ENDINGS).map((ending) => [call, ending]),
  );

  it.each(cases)('lets %s succeed or be UNAVAILABLE when it %s', async (name, ending) => {
    const outcomes = [];
    for (let statement = 1, wasLost = true; wasLost; statement++) {
      const call = await CALLS[name]();
      relay.loseAt(statement, ENDINGS[ending]);
      const { body } = await call().finally(() => (wasLost = relay.mend()));
      outcomes.push(body.code ?? body.status);
      await healed();
      // Otherwise the next deletion would also do what this one left, and have ever more statements.
      await purger.purgeAll();
    }
    expect(outcomes.pop()).toBe('success');
    expect(outcomes).not.toEqual([]);
    // A call succeeds if its last statement that matters was answered.
    for (const outcome of outcomes) expect(outcome).toMatch(/^(UNAVAILABLE|success)$/);
  });

  it.each(Object.keys(ENDINGS))('is outlasted when, as a connection opens, it %s', async (how) => {
    // The first loss leaves no connection open.
    for (const ending of ['vanishes during a statement', how]) {
      relay.loseAt(1, ENDINGS[ending]);
      expect((await service.get('/sessions')).body.code).toBe('UNAVAILABLE');
    }
    relay.mend();
    await healed();
  });

  it('leaves every stored iteration its image', async () => {
    const { counts } = (await service.get('/verification')).data;
    expect(counts).toMatchObject({ missing: 0, corrupt: 0 });
    expect(counts.checked).toBeGreaterThan(cases.length);
  });
});
