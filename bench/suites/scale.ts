import { startService } from '../../test/support/service.js';
import { median, note, percentile, range, report, timesOf } from '../figures.js';
import { call, slowestDuring } from '../http.js';
import { promptAt, references } from '../prompts.js';

const CALLS = 300;

export async function measure({ engine, prompts, libraries, sized }) {
  const size = sized(engine === 'server' ? 1_000_000 : 100_000);
  const small = await timesIn(await libraries.of(engine, 1000), 1000, prompts);
  const large = await timesIn(await libraries.of(engine, size), size, prompts);
  for (const what of ['List a page', 'Record', 'Search']) {
    report(`${what} among ${size}`, 'ms', large[what], ['among 1,000', small[what]], { most: 3 });
  }
  note('Search, 95th percentile', 'ms', large.slowSearch);
  note('Slowest /healthz while searching', 'ms', large.health);
}

async function timesIn(library, size, prompts) {
  const service = await startService({ library });
  const api = `${service.url}/api/v1`;
  // The first half of the calls warms the process up.
  const warmTimes = async (work) => (await timesOf(range(2 * CALLS), work)).slice(CALLS);
  const typical = async (work) => median(await warmTimes(work));
  // Words of the prompts that both libraries hold, so that a search finds as often in either.
  const asked = references(prompts.slice(0, 1000), 2 * CALLS, 2);
  const { iterationCount } = (await service.get('/sessions/big')).data;

  const times = {};
  times['List a page'] = await typical((turn) => {
    const after = (turn * 7919) % Math.max(1, iterationCount - 50);
    return call(
      `${api}/sessions/big/iterations?cursor=${Buffer.from(String(after)).toString('base64url')}`,
    );
  });
  [times.health] = await slowestDuring([`${service.url}/healthz`], async () => {
    const searches = await warmTimes((turn) =>
      call(`${api}/search?q=${encodeURIComponent(asked[turn % asked.length])}`),
    );
    [times.Search, times.slowSearch] = [median(searches), percentile(searches, 0.95)];
  });
  times.Record = await typical((turn) =>
    call(`${api}/sessions/recorded/iterations`, {
      prompt: promptAt(prompts, size + turn),
      dimensions: { width: 1024, height: 1024 },
      parameters: { seed: turn },
    }),
  );
  await service.delete('/sessions/recorded');
  await service.stop();
  return times;
}
