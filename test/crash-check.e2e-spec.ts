import { rm, writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { BulkLedger } from './support/bulk-ledger.js';
import { Ledger, seeded } from './support/ledger.js';
import { startService } from './support/service.js';
import { storedPath } from './support/snapshot.js';

describe('the check after a crash', () => {
  let service;
  beforeAll(async () => (service = await startService()));
  afterAll(() => service?.stop());

  const fileOf = async (path) =>
    storedPath(service.library, (await service.get(`${path}/iterations/0/image`)).bytes);

  const attached = (statement) => (name) =>
    service.query(
      `WITH session AS (UPDATE sessions SET updated_at = updated_at + '1 s' WHERE id = $1 RETURNING key)
       ${statement} WHERE session_key = (SELECT key FROM session)`,
      [`${name}-attached`],
    );
  const imports = (lose) => (name) => lose(`/sessions/${name}-imports`);

  it.each([
    ['session', imports((path) => service.delete(path)), /session session-imports/],
    ['iteration', imports((path) => service.delete(`${path}/iterations/0`)), /should be there/],
    ['image', imports(async (path) => rm(await fileOf(path))), /lost its image/],
    ['byte', imports(async (path) => writeFile(await fileOf(path), 'other')), /lost its image/],
    ['seed', attached(`UPDATE iterations SET parameters = '{}'`), /lost its settings/],
    ['rating', attached('UPDATE iterations SET rating = 0'), /lost its rating/],
    ['word', attached(`UPDATE search_rows SET terms = ''`), /wrong on "study/],
    ['setting', attached(`UPDATE search_rows SET settings = '{}'`), /wrong on steps/],
  ])('notices the loss of an acknowledged %s', async (name, lose, complaint) => {
    const ledger = new Ledger(name, seeded(name));
    const enough = new AbortController();
    const load = ledger.load(service, enough.signal);
    enough.abort();
    await load;
    await ledger.check(service);
    await lose(name);
    await expect(ledger.check(service)).rejects.toThrow(complaint);
  });

  it('notices a rating or a move of many that was done only in part', async () => {
    const ledger = new BulkLedger('part', seeded('part'));
    await ledger.fill(service);
    await ledger.check(service);
    await service.patch('/sessions/part-a/iterations', { indices: [0], rating: 1 });
    await expect(ledger.check(service)).rejects.toThrow(/rated in part/);
    await service.post('/sessions/part-a/moves', { indices: [0], to: 'part-b' });
    await expect(ledger.check(service)).rejects.toThrow(/moved or erased in part/);
  });
});
