import { median, percentile, report, timesOf } from '../figures.js';
import { call } from '../http.js';
import { references } from '../prompts.js';
import { THIS_BUILD } from '../released-build.js';
import { withService } from '../service.js';

const [WARM_UP, CALLS] = [120, 300];

export async function measure({ engine, prompts, libraries, released, sized }) {
  if (engine !== 'server') return;
  const size = sized(1_000_000);
  const asked = references(prompts, WARM_UP + CALLS, 2);
  const timesWith = async (build) => {
    const library = await libraries.of(engine, size, build);
    const times = await withService({ library, main: build.main }, ({ url }) =>
      timesOf(asked, (q) => call(`${url}/api/v1/search?${new URLSearchParams({ q })}`)),
    );
    return times.slice(WARM_UP);
  };
  const [ours, theirs] = [await timesWith(THIS_BUILD), await timesWith(await released())];
  const what = `Search among ${size.toLocaleString('en')}`;
  const slow = (times) => percentile(times, 0.95);
  report(`${what}, median`, 'ms', median(ours), ['0.2.0', median(theirs)], { most: 2 });
  report(`${what}, 95th percentile`, 'ms', slow(ours), ['0.2.0', slow(theirs)], { most: 2 });
}
