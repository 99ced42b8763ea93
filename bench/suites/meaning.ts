import { readFileSync } from 'node:fs';
import { newEmbedder, WITH_MODEL } from '../../test/support/model.js';
import { median, note, range, report, timed, timesOf } from '../figures.js';
import { withService } from '../service.js';
import { usedHistory } from '../used-history.js';
import { resolverAt } from './resolve.js';

const [SIZE, RECORDINGS] = [500, 300];
const ASKED = `vessel puppy automobile physician beverage blossom dwelling sorcerer firearm reptile
  infant spectacles footwear waterway insect pastry aircraft timepiece canine seashore furniture
  bovine headwear tavern locomotive citrus rodent jewellery fungus motorway chef parrot raincoat
  monarch kitten glacier violin tractor mermaid bakery`.split(/\s+/);

const residentMb = (pid) =>
  /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;

/** The same work with the model and without it. */
export async function measure({ engine, prompts, libraries }) {
  const embedder = await newEmbedder();
  const { problem } = await embedder.install();
  if (problem) throw new Error(problem);
  const held = usedHistory(prompts, SIZE).map(({ prompt }) => prompt);
  const asked = ASKED.filter((word) => !held.some((prompt) => prompt.includes(word))).map(
    (word) => `the one with the ${word}`,
  );
  const fresh = usedHistory(prompts, SIZE + RECORDINGS).slice(SIZE);

  const runWith = async (env) => {
    const library = await libraries.of(engine, SIZE);
    const start = performance.now();
    return withService({ library, env }, async (service) => {
      const started = performance.now() - start;
      const resolve = resolverAt(service.url);
      const first = await timed(() => resolve('the one with the xylophone'));
      for (const turn of range(20))
        await resolve(`the one with the zeppelin ${turn % 2 ? 'pilot' : ''}`);
      const resolving = median(await timesOf(asked, resolve));
      const recording = median(await timesOf(fresh, ({ prompt }) => service.record('big', prompt)));
      return { started, first, resolving, recording, memory: residentMb(service.pid) };
    });
  };
  const [without, ours] = [await runWith({}), await runWith(WITH_MODEL)];
  const embedding = median(await timesOf(asked, (text) => embedder.embed([text])));

  report(
    'Resolve by meaning among 500, median',
    'ms',
    ours.resolving,
    ['Embedding alone', embedding],
    { most: 2 },
  );
  note('The same references without the model', 'ms', without.resolving);
  note("The first, which makes the session's vectors", 'ms', ours.first);
  report('Record with the model, median', 'ms', ours.recording, ['No model', without.recording], {
    most: 1.1,
  });
  report('Start with the model', 'ms', ours.started, ['No model', without.started], { most: 1 });
  report('Memory that the model adds', 'MB', ours.memory - without.memory, ['Limit', 200], {
    most: 1,
  });
}
