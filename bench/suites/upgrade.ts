// The first start on a library that version 0.1.0 wrote, whose facets are then indexed.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../../test/support/command.js';
import { note, report } from '../figures.js';
import { FIRST_RELEASE, withFewerErasures } from '../first-release.js';
import { BIG } from '../libraries.js';
import { withService } from '../service.js';
import { MODELS, usedHistory } from '../used-history.js';

const LIMIT_SECONDS = 10;
/** When each start in turn is killed, as shares of the time that the first answer takes. */
const KILLS = [0.5, 0.7, 0.8, 0.9, 1, 1.2, 1.5, 2];

export async function measure({ engine, prompts, libraries, sized, run }) {
  const size = sized(BIG);
  const checks = checksOf(withFewerErasures(usedHistory(prompts, size)));
  const start = async (library) => {
    const startedAt = performance.now();
    return withService({ library }, async (service) => {
      const answers = checks.map(async ([, check]) => {
        await check(service);
        return (performance.now() - startedAt) / 1000;
      });
      return { seconds: await Promise.all(answers), log: service.output };
    });
  };

  const { seconds, log } = await start(await libraries.of(engine, size, FIRST_RELEASE));
  for (const [at, [what]] of checks.entries()) {
    const row = `Upgrade ${size.toLocaleString('en')}, from the start to ${what}`;
    report(row, 's', seconds[at], [`${LIMIT_SECONDS} s`, LIMIT_SECONDS], { most: 1 });
  }
  assert.match(log.stderr, /Rebuilding the search index: \d+% done|The search index is rebuilt/);
  if (run > 0) return;

  const killed = await libraries.of(engine, size, FIRST_RELEASE);
  for (const share of KILLS) {
    const { child, ended } = launch(['serve'], killed.env);
    await sleep(1000 * share * Math.min(...seconds));
    child.kill('SIGKILL');
    await ended;
  }
  const after = await start(killed);
  note(`Every answer right after ${KILLS.length} kills`, 's', Math.max(...after.seconds));
}

/** Requests that are sent together, each with a check of its answer against the history. */
function checksOf(history) {
  const live = history.map((draft, index) => ({ ...draft, index })).filter(({ erased }) => !erased);
  const sought = live.findLast(({ prompt }) => /\b[a-z]{10,}\b/.test(prompt));
  const [word] = /\b[a-z]{10,}\b/.exec(sought.prompt);
  const typo = word.slice(0, 5) + word.slice(4);
  const { seed } = sought.parameters;
  const get = async (service, path, query) => (await service.get(path, query)).data;

  const resolves = (reference) => async (service) => {
    const { iteration } = await get(service, '/sessions/big/resolve', { reference });
    assert.ok(iteration.prompt.toLowerCase().includes(word), `${reference}: ${iteration.prompt}`);
  };
  const finds = (q, accepts) => async (service) => {
    const { items } = await get(service, '/search', { q, sessionId: 'big', limit: 50 });
    const expected = live.filter(({ parameters }) => accepts(parameters)).slice(-50);
    assert.deepEqual(indicesOf(items), indicesOf(expected).reverse());
  };
  const counts = async (service) => {
    const { models } = await get(service, '/facets', { sessionId: 'big' });
    for (const name of MODELS) {
      const count = live.filter(({ parameters }) => parameters.model === name).length;
      assert.equal(models.find((model) => model.name === name)?.count ?? 0, count);
    }
  };
  const all =
    (...checks) =>
    (service) =>
      Promise.all(checks.map((check) => check(service)));
  return [
    ['a word', resolves(word)],
    [
      'a typo, a filter and facets',
      all(
        resolves(typo),
        counts,
        finds('steps:>25', ({ steps }) => steps > 25),
      ),
    ],
    ['a range of seeds', finds(`seed:>=${seed}`, (parameters) => parameters.seed >= seed)],
  ];
}

const indicesOf = (iterations) => iterations.map(({ index }) => index);
