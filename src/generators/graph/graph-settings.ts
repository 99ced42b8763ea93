import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { omitUndefined } from '../json-fields.js';
import { nameSettings } from '../settings.js';
import { graphLoras } from './graph-loras.js';
import { modelName } from './graph-model.js';
import type { GraphNode } from './graph-node.js';
import type { GraphText } from './graph-text.js';
import { inputValue, isSetting, SAMPLER_PARTS } from './graph-values.js';
import { BUNDLE_INPUTS, isPromptInput } from './input-names.js';
import type { NodeGraph } from './node-graph.js';

/** The settings of the main pass under the shared names, and other nodes' under their types. */
export function graphSettings(
  graph: NodeGraph,
  text: GraphText,
  pass: GraphNode,
  branch: GraphNode[],
): JsonObject {
  const nodes = branch.toReversed();
  const parts = new Set(graph.upstream(pass, SAMPLER_PARTS).reverse());
  const others = nodes.filter((node) => !parts.has(node) && !text.textNodes.has(node));
  const fields = Object.fromEntries(
    [...parts].flatMap((node) => Object.entries(literals(graph, node))),
  );
  // A sampler or schedule with a node of its own has no name but that node's.
  const partNamed = (type: RegExp, input: string): string | undefined =>
    input in fields
      ? undefined
      : [...parts].find((part) => part !== pass && type.test(part.type))?.type;
  const shared = nameSettings(fields, {
    seed: 'seed' in fields || 'noise_seed' in fields ? undefined : otherSeed(graph, pass, fields),
    cfgScale: fields.cfg_conds,
    sampler: partNamed(/^Sampler[A-Z]/, 'sampler_name'),
    scheduler: partNamed(/^(?!Basic)\w+Scheduler$/, 'scheduler'),
    model: modelName(graph, pass),
    loras: graphLoras(graph, text, nodes),
  });

  const byType = new Map<string, JsonObject>();
  const counts = new Map<string, number>();
  for (const node of others) {
    if (/lora|^primitive|seed|sav(?:e|ing)/i.test(node.type)) continue;
    // Other seeds change with the main one, and would tell the files of a batch apart.
    const settings = Object.entries(literals(graph, node, /seed|^(?:filename|lora)/i)).filter(
      ([, value]) => value !== shared.model,
    );
    if (settings.length === 0) continue;
    const count = (counts.get(node.type) ?? 0) + 1;
    counts.set(node.type, count);
    byType.set(count === 1 ? node.type : `${node.type} ${count}`, Object.fromEntries(settings));
  }
  return { ...shared, ...Object.fromEntries([...byType].filter(([type]) => !(type in shared))) };
}

function literals(graph: NodeGraph, node: GraphNode, skipped?: RegExp): JsonObject {
  const names = graph
    .inputNames(node)
    .filter((name) => isSetting(name) && !isPromptInput(name) && !skipped?.test(name));
  return omitUndefined(
    Object.fromEntries(names.map((name) => [name, inputValue(graph, node, name)])),
  );
}

/** A seed under an unusual name or, if the sampler has no seed input, the seed in its pipe. */
function otherSeed(graph: NodeGraph, pass: GraphNode, fields: JsonObject): JsonValue | undefined {
  const own = Object.keys(fields).find((name) =>
    /^(?!var|sub)\w*seed(?:_num|_value)?$/i.test(name),
  );
  if (own !== undefined) return fields[own];
  if (graph.inputNames(pass).some((name) => /seed|^noise$/i.test(name))) return undefined;
  const carrier = graph.upstream(pass, BUNDLE_INPUTS).find(({ inputs }) => 'seed' in inputs);
  return carrier && inputValue(graph, carrier, 'seed');
}
