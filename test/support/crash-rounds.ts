import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { BulkLedger } from './bulk-ledger.js';
import { launch, preloading } from './command.js';
import { checkSearch, Ledger, seeded } from './ledger.js';
import { newLibrary } from './library.js';
import { spawnService } from './service.js';

/** Counted in writes and not in time, so that a round does as much on a slow machine. */
const MAX_WRITES = 60;
/** Takes the kill away from the instant of a reply. */
const MAX_DELAY_MS = 25;
const STARTS_KILLED = 0.1;
const ROUNDS_PER_REBUILD = 10;
/** Enough that rebuilding their index takes several steps. */
const UNTOUCHED = Array.from({ length: 120 }, (_, at) => `quiet meadow ${at}`);

const sum = (counts) => Object.values(counts).reduce((total, count) => total + count);

/** The settings of a build with another version of the search index, which it then rebuilds. */
export function withIndexVersion(version) {
  return preloading(`index-version.js?version=${version}`);
}

async function killWhileStarting(library, afterMs, env = {}) {
  const { child, ended } = launch(['serve'], { ...library.env, ...env });
  await sleep(afterMs);
  child.kill('SIGKILL');
  const { signal, stderr } = await ended;
  assert.equal(signal, 'SIGKILL', stderr);
}

async function timedStart(library, env = {}) {
  const began = Date.now();
  const service = await spawnService({ library, env });
  return { service, startMs: Date.now() - began };
}

/**
 * Each round kills the service under load, starts it again and checks that round's writes; now and
 * then the recovery is killed too, or the index must be rebuilt. At the end every round is checked again. Returns the totals.
 */
export async function crashRounds({ rounds, seed, onRound = () => undefined, signal: stop }) {
  const moment = seeded(seed);
  const library = await newLibrary({ demo: true });
  const ledgers = [];
  const bulk = new BulkLedger('bulk', seeded(`${seed} bulk`));
  const totals = { rounds: 0, startsKilled: 0, rebuildsBegun: 0, rebuildsKilled: 0 };
  let env = {};
  let { service, startMs } = await timedStart(library);
  try {
    await bulk.fill(service);
    // No round writes to these, so only a rebuild can put them back in the index.
    const untouched = await service.record('untouched', ...UNTOUCHED);
    const checkRebuild = () => checkSearch(service, 'untouched', 'meadow', untouched, {});
    for (let round = 1; round <= rounds && !stop?.aborted; round++) {
      const ledger = new Ledger(`round${round}`, seeded(`${seed} ${round}`));
      ledgers.push(ledger);
      const writes = moment() * MAX_WRITES;
      const load = Promise.all([ledger.load(service), bulk.load(service)]);
      await Promise.race([load, ledger.until((counts) => sum(counts) >= writes)]);
      await Promise.race([load, sleep(moment() * MAX_DELAY_MS)]);
      const [{ signal, stdout, stderr }] = await Promise.all([service.stop('SIGKILL'), load]);
      assert.equal(signal, 'SIGKILL', stderr);
      const log = stdout + stderr;
      if (log.includes('Rebuilding the') && !log.includes('is rebuilt')) totals.rebuildsKilled++;
      if (round % ROUNDS_PER_REBUILD === 2) {
        totals.rebuildsBegun++;
        env = withIndexVersion(-round);
      }
      if (moment() < STARTS_KILLED) {
        await killWhileStarting(library, (0.5 + moment() / 2) * startMs, env);
        totals.startsKilled++;
      }
      ({ service, startMs } = await timedStart(library, env));
      await Promise.all([ledger.check(service), bulk.check(service)]);
      // A round later, as a search would finish the rebuild before a kill could meet it.
      if (round % ROUNDS_PER_REBUILD === 3) await checkRebuild();
      totals.rounds++;
      onRound(round, ledger.counts);
    }
    for (const ledger of [...ledgers, bulk]) {
      await ledger.check(service);
      for (const [what, count] of Object.entries(ledger.counts)) {
        totals[what] = (totals[what] ?? 0) + count;
      }
    }
    await checkRebuild();
    // It reaches what no ledger knows of: the images of imports that were never answered.
    const { missing, corrupt } = (await service.get('/verification')).data.counts;
    assert.deepEqual({ missing, corrupt }, { missing: 0, corrupt: 0 });
    return totals;
  } finally {
    await service.stop();
    await library.remove();
  }
}

/** Kills the very first start of a new library, each time at another moment, and starts it again. */
export async function firstStartRounds({ rounds, seed }) {
  const moment = seeded(seed);
  let firstStartMs;
  // Round 0 is left alone, to learn how long a first start takes here.
  for (let round = 0; rounds > 0 && round <= rounds; round++) {
    const library = await newLibrary({ fromNothing: true });
    try {
      const share = 0.3 + (0.7 * (round - moment())) / rounds;
      if (round > 0) await killWhileStarting(library, share * firstStartMs);
      const { service, startMs } = await timedStart(library);
      firstStartMs ??= startMs;
      try {
        assert.equal((await service.get('/sessions/demo')).data.iterationCount, 12);
        const picked = await service.get('/sessions/demo/resolve', { reference: '@client-pick' });
        assert.equal(picked.status, 200);
        for (let index = 0; index < 12; index++) {
          assert.equal((await service.get(`/sessions/demo/iterations/${index}/image`)).status, 200);
        }
      } finally {
        await service.stop();
      }
    } finally {
      await library.remove();
    }
  }
  return { rounds };
}
