import { median, note, percentile, report, timesOf } from '../figures.js';
import { call } from '../http.js';
import { references } from '../prompts.js';
import { withService } from '../service.js';

const [WARM_UP, CALLS] = [120, 300];

export async function measure({ engine, prompts, libraries, sized }) {
  if (engine !== 'server') return;
  const size = sized(1_000_000);
  const asked = references(prompts, WARM_UP + CALLS, 2);
  const all = await withService({ library: await libraries.of(engine, size) }, ({ url }) =>
    timesOf(asked, (q) => call(`${url}/api/v1/search?${new URLSearchParams({ q })}`)),
  );
  const times = all.slice(WARM_UP);
  const what = `Search among ${size.toLocaleString('en')}, 95th percentile`;
  report(what, 'ms', percentile(times, 0.95), ['Its median', median(times)], { most: 10 });
  for (const ms of times.toSorted((a, b) => b - a).slice(0, 5)) {
    note(`"${asked[all.indexOf(ms)]}"`, 'ms', ms);
  }
}
