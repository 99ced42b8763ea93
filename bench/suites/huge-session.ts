import MiniSearch from 'minisearch';
import { median, percentile, report, timed, timesOf } from '../figures.js';
import { BIG } from '../libraries.js';
import { references } from '../prompts.js';
import { THIS_BUILD } from '../released-build.js';
import { withService } from '../service.js';
import { usedHistory } from '../used-history.js';
import { resolverAt } from './resolve.js';

const [WARM_UP, CALLS] = [300, 600];

export async function measure({ engine, prompts, libraries, released, sized, oncePerRun }) {
  const size = sized(BIG);
  const asked = references(prompts, WARM_UP + CALLS, 1);
  const timesWith = async (build) => {
    const library = await libraries.of(engine, size, build);
    return withService({ library, main: build.main }, async ({ url }) => {
      // A typo, which also has the dictionaries read.
      const first = await timed(() => resolverAt(url)(asked[3]));
      return { first, times: (await timesOf(asked, resolverAt(url))).slice(WARM_UP) };
    });
  };
  const [ours, theirs] = [await timesWith(THIS_BUILD), await timesWith(await released())];
  const build = await oncePerRun('MiniSearch', () => {
    const documents = usedHistory(prompts, size).map(({ prompt }, id) => ({ id, prompt }));
    return timed(() => new MiniSearch({ fields: ['prompt'] }).addAll(documents));
  });

  const what = `Resolve text among ${size.toLocaleString('en')}`;
  const slow = ({ times }) => percentile(times, 0.95);
  report(`${what}, median`, 'ms', median(ours.times), ['0.2.0', median(theirs.times)], { most: 3 });
  report(`${what}, 95th percentile`, 'ms', slow(ours), ['0.2.0', slow(theirs)], { most: 2 });
  report('The first call after a restart', 'ms', ours.first, ["MiniSearch's build", build], {
    most: 0.5,
  });
}
