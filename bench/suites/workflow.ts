import {
  EDIT_KINDS,
  mutated,
  randomGraph,
  seededRandom,
  shuffled,
} from '../../src/comparison/diff/workflow/graphs.fixture.js';
import { withGraph } from '../../test/comparison.fixture.js';
import { newLibrary } from '../../test/support/library.js';
import { startService } from '../../test/support/service.js';
import { median, range, report, timesOf } from '../figures.js';
import { call } from '../http.js';
import { paintedPng } from '../pictures.js';

const [NODES, WARM_UP, PAIRS] = [500, 10, 20];

function apiForm({ nodes }) {
  const entries = nodes.map(({ id, type, values, links }) => {
    const wires = Object.entries(links).map(([name, { node, output }]) => [name, [node, +output]]);
    const inputs = { ...values, ...Object.fromEntries(wires) };
    return [id, { class_type: type === 'Save' ? 'SaveImage' : type, inputs }];
  });
  return Object.fromEntries(entries);
}

/** A graph, and the same renumbered after three edits that leave most of it in place. */
function graphsOf(turn) {
  const random = seededRandom(turn + 1);
  const first = randomGraph(NODES - 1, random, { types: 40, values: 20 });
  let second = first;
  for (let edits = 0; edits < 3;) {
    const next = mutated(second, EDIT_KINDS[random(EDIT_KINDS.length)], random);
    if (!next || next.nodes.length < 0.98 * NODES) continue;
    second = next;
    edits++;
  }
  return [first, shuffled(second, random)];
}

export async function measure({ engine, prompts }) {
  const library = await newLibrary({ embedded: engine === 'embedded' });
  const service = await startService({ library });
  const turns = range(WARM_UP + PAIRS);
  const pictures = await Promise.all([paintedPng(1), paintedPng(2)]);
  for (const turn of turns) {
    for (const [side, graph] of graphsOf(turn).entries()) {
      const recipe = { prompt: prompts[2 * turn + side], parameters: { seed: side } };
      await service.record('plain', { ...recipe, image: pictures[side] });
      await service.record('graphs', {
        ...recipe,
        image: withGraph(pictures[side], apiForm(graph)),
      });
    }
  }

  const typical = async (session, images) => {
    const times = await timesOf(turns, (turn) =>
      call(
        `${service.url}/api/v1/sessions/${session}/compare?iterationIndex1=${2 * turn}&iterationIndex2=${2 * turn + 1}&images=${images}`,
      ),
    );
    return median(times.slice(WARM_UP));
  };
  const plain = await typical('plain', 'full');
  const first = await typical('graphs', 'full');
  const [plainText, again] = [await typical('plain', 'none'), await typical('graphs', 'none')];
  const { data } = await service.get('/sessions/graphs/compare', {
    iterationIndex1: 0,
    iterationIndex2: 1,
    images: 'none',
  });
  await service.stop();
  await library.remove();
  if (!data.differences.workflowChanges?.length) throw new Error('The graphs were not compared.');

  report('Compare graphs of 500 nodes, uncached', 'ms', first, ['No graphs', plain], { most: 10 });
  report('The same again, `images=none`', 'ms', again, ['No graphs', plainText], { most: 10 });
}
