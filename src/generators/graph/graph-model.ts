import type { JsonValue } from '../../platform/common/json.js';
import { objectOf } from '../json-fields.js';
import type { GraphNode } from './graph-node.js';
import { inputValue } from './graph-values.js';
import { BUNDLE_INPUTS } from './input-names.js';
import type { NodeGraph } from './node-graph.js';
import { isWeightsFile } from './value-shapes.js';

/** Inputs that a model comes in by: `model`, `opt_model`, `model1`, `model_high_noise`. */
const MODEL_INPUTS =
  /^(?:(?:opt|optional|base|diffusion|high|high_noise)_)?(?:model|unet|transformer|dit)(?:_?(?:1|a|opt|in|override|high\w*))?$/i;
/** Best first. */
const NAME_INPUTS = [
  /^(?:base_)?(?:ckpt|unet|gguf|checkpoint|dit)(?:_name)?$/i,
  /^(?:diffusion_|base_)?model(?:_(?:name|path|id))?$|^repo_id$/i,
];
const OTHER_FILES = /^#|lora|vae|clip|encoder|control|upscal|refiner/i;

/** The name on the loader at the start of a pass's chain of models, patches and pipes. */
export function modelName(graph: NodeGraph, pass: GraphNode): JsonValue | undefined {
  const seen = new Set<GraphNode>();
  const waiting = [pass];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (seen.has(node)) continue;
    seen.add(node);
    const current = node;
    const names = graph.inputNames(current);
    const wired = names.filter((name) => graph.follow(current, name).source);
    const models = wired.filter((name) => MODEL_INPUTS.test(name));
    const bundles = wired.filter((name) => BUNDLE_INPUTS.test(name));
    // A node that takes a model patches it, and any name on it is the patch's.
    const name = models.length === 0 ? ownName(graph, current, names) : undefined;
    if (name !== undefined) return name;
    const known = models.length > 0 ? models : bundles;
    const next = known.length === 0 && wired.length === 1 && current !== pass ? wired : known;
    for (const input of next.reverse()) {
      const source = graph.follow(current, input).source?.node;
      if (source) waiting.push(source);
    }
  }
  return undefined;
}

function ownName(graph: NodeGraph, node: GraphNode, names: string[]): JsonValue | undefined {
  const { type, inputs } = node;
  // Text encoders that load their own weights name them as a model too.
  const patterns = /lora|encode/i.test(type) ? NAME_INPUTS.slice(0, 1) : NAME_INPUTS;
  const name =
    patterns.flatMap((pattern) => names.filter((input) => pattern.test(input)))[0] ??
    names.find(
      (input) =>
        patterns === NAME_INPUTS && !OTHER_FILES.test(input) && isWeightsFile(inputs[input]),
    );
  if (name === undefined) return undefined;
  return inputValue(graph, node, name) ?? objectOf(inputs[name]);
}
