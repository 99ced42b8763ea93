import { restClient } from '../../test/support/service.js';
import { cloneSessions } from '../clone-sessions.js';
import { median, range, report, timed } from '../figures.js';
import { MISS } from '../http.js';
import { references } from '../prompts.js';
import { withService } from '../service.js';
import { usedHistory } from '../used-history.js';

const [SIZE, WARM_UP, CALLS] = [100, 100, 200];
const HEADERS = { 'pentimento-namespace': 'copy-1-default' };

export const maxRuns = 1;

function check({ body }) {
  if (body?.error && !MISS.test(body.code)) throw new Error(body.error);
}

/** The same calls in a namespace among thousands that hold the same words, and in one alone. */
export async function measure({ engine, prompts, libraries, sized }) {
  if (engine !== 'server') return;
  const count = sized(10_000);
  const [crowded, alone] = [await libraries.of(engine, SIZE), await libraries.of(engine, SIZE)];
  await cloneSessions(crowded.env.DATABASE_URL, 'big', count, 'namespace');
  await cloneSessions(alone.env.DATABASE_URL, 'big', 1, 'namespace');

  const held = usedHistory(prompts, SIZE).map(({ prompt }) => prompt);
  const asked = references(held, WARM_UP + CALLS, 1);
  const calls = {
    Resolve: (api, turn) => api.get('/sessions/big/resolve', { reference: asked[turn] }),
    Search: (api, turn) => api.get('/search', { q: asked[turn] }),
    'List sessions': (api) => api.get('/sessions'),
    'List iterations': (api) => api.get('/sessions/big/iterations'),
    Record: (api, turn) => api.record('big', held[turn % SIZE]),
  };

  await withService({ library: crowded }, (one) =>
    withService({ library: alone }, async (other) => {
      const apis = [one, other].map(({ url }) => restClient(url, undefined, HEADERS));
      for (const [name, call] of Object.entries(calls)) {
        const times = [[], []];
        // Taking turns, so that whatever else the machine does slows both alike.
        for (const turn of range(WARM_UP + CALLS)) {
          for (const [at, api] of apis.entries()) {
            times[at].push(await timed(async () => check(await call(api, turn))));
          }
        }
        const [ours, theirs] = times.map((all) => median(all.slice(WARM_UP)));
        const what = `${name} among ${count.toLocaleString('en')} namespaces, median`;
        report(what, 'ms', ours, ['Alone', theirs], { most: 1.5 });
      }
    }),
  );
}
