// Changes the prompt, the seed and the steps of each real ComfyUI graph, and reads it back.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { diffParameters } from '../src/comparison/diff/parameter-diff.js';
import { pngWith } from '../src/generators/generator-file.fixture.js';
import { readGeneration } from '../src/generators/read-generation.js';
import { StoredGraph } from '../src/generators/rewriting/stored-graph.js';
import { isImageName } from '../src/library/files/file-names.js';
import { planRuns } from '../src/library/reruns/plan-runs.js';
import { PentimentoError } from '../src/platform/errors/pentimento.error.js';
import { parseJson } from '../src/platform/text/json.js';

const CHANGES = { prompt: 'a grey heron in the reeds', seed: '18446744073709551615', steps: 17 };

export async function evaluate(folder: string): Promise<boolean> {
  const counts = { changed: 0, refused: 0, wrong: 0, graphs: 0 };
  for (const file of (await readdir(folder, { recursive: true })).filter(isImageName).sort()) {
    const graph = StoredGraph.read(await readFile(join(folder, file)), [], file);
    if (!graph) continue;
    counts.graphs++;
    for (const [name, value] of Object.entries(CHANGES)) {
      const [verdict, remark] = await tryChange(graph, file, name, value);
      counts[verdict]++;
      if (remark) console.log(`${file}: ${name} ${verdict}: ${remark}`);
    }
  }
  console.table(counts);
  return counts.changed > 0 && counts.wrong === 0;
}

/** The graph that runs and the editor's workflow are each read alone, before and after. */
async function tryChange(
  graph: StoredGraph,
  file: string,
  name: string,
  value: string | number,
): Promise<['changed' | 'refused' | 'wrong', string?]> {
  let after;
  try {
    after = graph.write((await planRuns(graph, { [name]: value }))[0]);
  } catch (error) {
    if (error instanceof PentimentoError) return ['refused', error.message];
    throw error;
  }
  for (const [form, chunk] of [
    ['api', 'prompt'],
    ['workflow', 'workflow'],
  ] as const) {
    if (after[form] === undefined) continue;
    const [old, current] = [graph.text, after].map((texts) => {
      const text = form === 'api' ? branchOf(graph, texts.api) : texts.workflow;
      const { prompt, parameters } = readGeneration(pngWith({ [chunk]: text }), [], file);
      return { ...parameters, prompt };
    });
    // The LoRAs that a prompt names are replaced along with it.
    const losesLoras = name === 'prompt' && old.prompt.includes('<lora:');
    const changes = diffParameters(old, current).filter(
      ({ path }) => !losesLoras || path !== 'loras',
    );
    const isJustThat = changes.length === 1 && changes[0].path === name && changes[0].to === value;
    if (!isJustThat) return ['wrong', `its ${form} has ${JSON.stringify(changes)}`];
  }
  return ['changed', graph.text.workflow && !after.workflow ? 'without its workflow' : undefined];
}

/** The graph without its other savers, as the file's text that tells them apart is not read back. */
function branchOf({ feeding, savers }: StoredGraph, api: string): object {
  const types = feeding.filter(({ id }) => savers.includes(id)).map(({ type }) => type);
  const nodes = Object.entries(parseJson(api) as Record<string, { class_type?: string }>);
  return Object.fromEntries(
    nodes.filter(([id, node]) => savers.includes(id) || !types.includes(node.class_type)),
  );
}
