import type { JsonValue } from '../../platform/text/json.js';
import { objectOf } from '../json-fields.js';
import type { GraphNode } from './graph-node.js';
import { inputValue } from './graph-values.js';
import { BUNDLE_INPUTS } from './input-names.js';
import type { NodeGraph } from './node-graph.js';
import { isWeightsFile } from './value-shapes.js';

/** Inputs that a model comes in by: `model`, `opt_model`, `model1`, `model_high_noise`. */
const MODEL_INPUTS =
  /^(?:(?:opt|optional|base|diffusion|high|high_noise)_)?(?:model|unet|transformer|dit)(?:_?(?:1|a|opt|in|override|high\w*))?$/i;
const CHECKPOINT_NAME = /^(?:base_)?(?:ckpt|unet|gguf|checkpoint|dit)(?:_name)?$/i;
const MODEL_NAME = /^(?:diffusion_|base_)?model(?:_(?:name|path|id))?$|^repo_id$/i;
const OTHER_FILES = /^#|lora|vae|clip|encoder|control|upscal|refiner/i;

/** The name on the loader at the start of a pass's chain of models, patches and pipes. */
export function modelName(graph: NodeGraph, pass: GraphNode): JsonValue | undefined {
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
