import { median, note, percentile, range, report, timesOf } from '../figures.js';
import { call } from '../http.js';
import { BIG } from '../libraries.js';
import { pick, promptAt, randomFrom, references } from '../prompts.js';
import { withService } from '../service.js';
import { LORAS, MODELS, SAMPLERS, usedHistory } from '../used-history.js';

const [WARM_UP, CALLS] = [60, 120];
const SMALL = 1000;

export async function measure({ engine, prompts, libraries, sized }) {
  const size = sized(BIG);
  const timesAmong = async (count) =>
    withService({ library: await libraries.of(engine, count) }, async ({ url }) => {
      const times = new Map();
      for (const [what, work] of workOn(`${url}/api/v1`, prompts, count)) {
        times.set(what, (await timesOf(range(WARM_UP + CALLS), work)).slice(WARM_UP));
      }
      return times;
    });
  const [small, large] = [await timesAmong(SMALL), await timesAmong(size)];
  for (const [what, times] of large) {
    const row = `${what} among ${size.toLocaleString('en')}`;
    report(row, 'ms', median(times), ['Among 1,000', median(small.get(what))], { most: 3 });
    note('Its 95th percentile', 'ms', percentile(times, 0.95));
  }
}

/** The words asked for are those that both libraries hold, so that a search finds in either. */
function workOn(api, prompts, size) {
  const history = usedHistory(prompts, SMALL).filter(({ erased }) => !erased);
  const held = history.map(({ prompt }) => prompt);
  const asked = references(held, WARM_UP + CALLS, 2);
  const random = randomFrom(4);
  const any = (items) => pick(items, random);
  const words = held.flatMap((prompt) => prompt.toLowerCase().match(/\p{L}{5,}/gu) ?? []);
  const get = (path, query) => call(`${api}/${path}?${new URLSearchParams(query)}`);

  const filters = [
    () => `model:${any(MODELS)}`,
    () => `${any(words)} lora:${any(LORAS.slice(0, 10))}`,
    () => `sampler:${any(SAMPLERS)} steps:>20 shape:wide`,
    () => `${any(words)} rating:>3`,
    () => `seed:${any(history).parameters.seed}`,
    () => `after:${any(history).timestamp.toISOString().slice(0, 10)}`,
  ];
  const moments = [
    () => `before I added ${any(words)}`,
    () => `where I removed the ${any(words)}`,
    () => `after switching to ${any(SAMPLERS)}`,
    () => `when I added ${any(words)}`,
  ];
  const inTurn = (kinds, turn) => kinds[turn % kinds.length]();
  return Object.entries({
    'List a page': (turn) => {
      const after = String((turn * 7919) % Math.max(1, size - 50));
      return get('sessions/big/iterations', { cursor: Buffer.from(after).toString('base64url') });
    },
    Search: (turn) => get('search', { q: asked[turn % asked.length] }),
    'Filtered search': (turn) => get('search', { q: inTurn(filters, turn) }),
    'Search a range of seeds': () =>
      get('search', { q: `seed:${any('<>')}${any(history).parameters.seed}` }),
    Facets: (turn) => get('facets', turn % 2 ? { sessionId: 'big' } : {}),
    'A history reference': (turn) =>
      get('sessions/big/resolve', { reference: inTurn(moments, turn) }),
    Record: (turn) =>
      call(`${api}/sessions/big/iterations`, {
        prompt: promptAt(prompts, size + turn),
        dimensions: { width: 1024, height: 1024 },
        parameters: any(history).parameters,
      }),
  });
}
