import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { objectOf, omitUndefined } from '../json-fields.js';
import { nameSettings } from '../settings.js';
import { graphLoras } from './graph-loras.js';
import type { GraphText } from './graph-text.js';
import { inputValue, isSetting, SAMPLER_PARTS } from './graph-values.js';
import { BUNDLE_INPUTS, isPromptInput } from './input-names.js';
import type { GraphNode, NodeGraph } from './node-graph.js';
import { isWeightsFile } from './value-shapes.js';

/** Inputs that a model comes in by: `model`, `opt_model`, `model1`, `model_high_noise`. */
const MODEL_INPUTS =
  /^(?:(?:opt|optional|base|diffusion|high|high_noise)_)?(?:model|unet|transformer|dit)(?:_?(?:1|a|opt|in|override|high\w*))?$/i;
const CHECKPOINT_NAME = /^(?:base_)?(?:ckpt|unet|gguf|checkpoint|dit)(?:_name)?$/i;
const MODEL_NAME = /^(?:diffusion_|base_)?model(?:_(?:name|path|id))?$|^repo_id$/i;
const OTHER_SEED = /^(?!var|sub)\w*seed(?:_num|_value)?$/i;
const OTHER_FILES = /^#|lora|vae|clip|encoder|control|upscal|refiner/i;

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
  const own = Object.keys(fields).find((name) => OTHER_SEED.test(name));
  if (own !== undefined) return fields[own];
  if (graph.inputNames(pass, /seed|^noise$/i).length > 0) return undefined;
  const carrier = graph.upstream(pass, BUNDLE_INPUTS).find(({ inputs }) => 'seed' in inputs);
  return carrier && inputValue(graph, carrier, 'seed');
}

/** The name on the loader at the start of a pass's chain of models, patches and pipes. */
function modelName(graph: NodeGraph, pass: GraphNode): JsonValue | undefined {
  const seen = new Set<GraphNode>();
  const waiting = [pass];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (seen.has(node)) continue;
    seen.add(node);
    const names = graph.inputNames(node);
    const wired = names.filter((name) => graph.follow(node, name).source);
    const models = wired.filter((name) => MODEL_INPUTS.test(name));
    const bundles = wired.filter((name) => BUNDLE_INPUTS.test(name));
    // A node that takes a model only patches it, so a file name on that node is not the model's.
    const name = models.length === 0 ? ownName(graph, node, names) : undefined;
    if (name !== undefined) return name;
    const known = models.length > 0 ? models : bundles;
    const next = known.length === 0 && wired.length === 1 && node !== pass ? wired : known;
    for (const input of next.reverse()) {
      const source = graph.follow(node, input).source?.node;
      if (source) waiting.push(source);
    }
  }
  return undefined;
}

function ownName(graph: NodeGraph, node: GraphNode, names: string[]): JsonValue | undefined {
  const { type, inputs } = node;
  // Text encoders that load their own weights name them as a model too.
  const otherName = /lora|encode/i.test(type)
    ? undefined
    : (names.find((input) => MODEL_NAME.test(input)) ??
      names.find((input) => !OTHER_FILES.test(input) && isWeightsFile(inputs[input])));
  const name = names.find((input) => CHECKPOINT_NAME.test(input)) ?? otherName;
  if (name === undefined) return undefined;
  return inputValue(graph, node, name) ?? objectOf(inputs[name]);
}
