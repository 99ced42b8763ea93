import { median, note, range, report, timed, timesOf } from '../figures.js';
import { call } from '../http.js';
import { references } from '../prompts.js';
import { withBaseline, withService } from '../service.js';
import { usedHistory } from '../used-history.js';

const [WARM_UP, CALLS, WRITES] = [1200, 600, 11];

export const resolverAt = (url) => (reference) =>
  call(`${url}/api/v1/sessions/big/resolve?reference=${encodeURIComponent(reference)}`);

export async function measure({ engine, prompts, libraries }) {
  for (const size of [500, 5000]) {
    const library = await libraries.of(engine, size);
    const held = usedHistory(prompts, size).map(({ prompt }) => prompt);
    const asked = references(held, CALLS, 1);
    const typicalAt = async (url) => {
      await timesOf(references(held, WARM_UP, 2), resolverAt(url));
      return median(await timesOf(asked, resolverAt(url)));
    };
    const theirs = await withBaseline('minisearch-route.js', [], library.env, typicalAt);
    await withService({ library }, async (service) => {
      const what = `Resolve text among ${size.toLocaleString('en')}, median`;
      report(what, 'ms', await typicalAt(service.url), ['MiniSearch', theirs], { most: 1 });
      const afterWrite = [];
      for (const turn of range(WRITES)) {
        await service.record('big', held[turn]);
        afterWrite.push(await timed(() => resolverAt(service.url)(asked[turn])));
      }
      note('The first after a write', 'ms', median(afterWrite));
    });
  }
}
