import { rm, writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { crashRounds, firstStartRounds } from './support/crash-rounds.js';
import { Ledger, seeded } from './support/ledger.js';
import { startService } from './support/service.js';
import { storedPath } from './support/snapshot.js';

/** Several starts of a real service in one test. */
const ROUNDS_MS = 600_000;

it(
  'loses nothing that it acknowledged when it is killed under load',
  async () => {
    const totals = await crashRounds({ rounds: 4, seed: 'suite' });
    const kinds = ['recorded', 'imported', 'erased', 'deleted', 'retried'];
    expect(kinds.filter((kind) => !(totals[kind] > 0))).toEqual([]);
  },
  ROUNDS_MS,
);

it(
  'needs no repair when its very first start is killed',
  async () => {
    await expect(firstStartRounds({ rounds: 2, seed: 'suite' })).resolves.toBeDefined();
  },
  ROUNDS_MS,
);

describe('the check after a crash', () => {
  let service;
  beforeAll(async () => (service = await startService()));
  afterAll(() => service?.stop());

  const fileOf = async (path) =>
    storedPath(service.library, (await service.get(`${path}/iterations/0/image`)).bytes);

  it.each([
    ['session', (path) => service.delete(path), /session session-imports/],
    ['iteration', (path) => service.delete(`${path}/iterations/0`), /should be there/],
    ['image', async (path) => rm(await fileOf(path)), /lost its image/],
    ['byte', async (path) => writeFile(await fileOf(path), 'other'), /lost its image/],
  ])('notices the loss of an acknowledged %s', async (name, lose, complaint) => {
    const ledger = new Ledger(name, seeded(name));
    const enough = new AbortController();
    const load = ledger.load(service, enough.signal);
    enough.abort();
    await load;
    await ledger.check(service);
    await lose(`/sessions/${name}-imports`);
    await expect(ledger.check(service)).rejects.toThrow(complaint);
  });
});
