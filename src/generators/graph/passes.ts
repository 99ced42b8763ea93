import { BUNDLE_INPUTS, PICTURE_INPUTS, POLARITY_INPUTS, TEXT_INPUTS } from './input-names.js';
import { type GraphNode, isLink, type NodeGraph } from './node-graph.js';

/** Nodes that are handed a sampler's settings only to store them or to pass them on. */
const CARRIES_SETTINGS = /sav(?:e|ing)|context|metadata|pipe.?(?:in|out|edit)\b|\bbus\b/i;
const STEP_INPUTS = /^(?:(?:num_(?:inference_)?|total_|sampling_)?steps|sigmas)$/;

/** The nodes that make a picture from a prompt: samplers, and hosted models. */
export function findPasses(graph: NodeGraph): Set<GraphNode> {
  const [givePictures, giveText] = [new Set<GraphNode>(), new Set<GraphNode>()];
  for (const node of graph.nodes) {
    for (const name of graph.inputNames(node)) {
      const takesPicture = PICTURE_INPUTS.test(name);
      if (!takesPicture && !TEXT_INPUTS.test(name)) continue;
      const { source } = graph.follow(node, name);
      if (source) (takesPicture ? givePictures : giveText).add(source.node);
    }
  }
  const candidates = graph.nodes.filter(({ type }) => !CARRIES_SETTINGS.test(type));
  const samplers = candidates.filter((node) => isSampler(graph, node));
  // A sampler with no links is unused.
  const isSampled = samplers.some((node) => graph.sources(node).length > 0);
  // If the graph has a sampler, a node with `positive` and a seed is only that sampler's loader.
  const prompted = candidates.filter(
    (node) =>
      (takesPrompt(node) || (!isSampled && 'positive' in node.inputs && 'seed' in node.inputs)) &&
      !isSampler(graph, node),
  );
  // Detectors and segmenters take a prompt too, but their model comes from a loader.
  const hosted = prompted.filter(
    (node) =>
      givePictures.has(node) && (!isSampled || ('seed' in node.inputs && !loadsModel(graph, node))),
  );
  const found = [...samplers, ...hosted];
  const unsaved = prompted.filter((node) => !giveText.has(node) && 'seed' in node.inputs);
  return new Set(found.length > 0 ? found : unsaved);
}

function loadsModel(graph: NodeGraph, node: GraphNode): boolean {
  return graph.inputNames(node, /model$|pipe|clip$/i).some((name) => isLink(node.inputs[name]));
}

function isSampler(graph: NodeGraph, node: GraphNode): boolean {
  const names = graph.inputNames(node);
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const isConditioned =
    has(POLARITY_INPUTS.positive) || has(BUNDLE_INPUTS) || has(/^conditioning$/);
  const samples = runsSteps(node, names) || (/sampler/i.test(node.type) && has(/latent|seed/));
  // A sampler whose prompt is muted, or comes by a route that is unknown here, still has its settings.
  const isBare =
    /^KSampler(?:Advanced)?$/.test(node.type) ||
    (/sampler/i.test(node.type) && has(/^latent/) && has(/^model$/));
  return isBare || (isConditioned && samples);
}

/** Whether a node denoises in steps, with a prompt or without. */
export function runsSteps(node: GraphNode, inputNames = Object.keys(node.inputs)): boolean {
  const hasSteps = inputNames.some((name) => STEP_INPUTS.test(name));
  return (hasSteps || /KSampler/i.test(node.type)) && !CARRIES_SETTINGS.test(node.type);
}

function takesPrompt({ inputs }: GraphNode): boolean {
  return ['prompt', 'prompt_text', 'positive_prompt'].some((name) => name in inputs);
}

/**
 * The first pass. If the results of several first passes are combined, the pass that combines them.
 */
export function mainPass(graph: NodeGraph, passes: GraphNode[]): GraphNode | undefined {
  const all = new Set(passes);
  const passesUpTo = (pass: GraphNode): GraphNode[] =>
    graph.upstream(pass).filter((node) => all.has(node));
  const firsts = passes.filter((pass) => passesUpTo(pass).length === 1);
  if (firsts.length <= 1) return firsts[0] ?? passes[0];
  const joining = passes.find((pass) => {
    const sources = new Set(passesUpTo(pass));
    return firsts.every((first) => sources.has(first));
  });
  return joining ?? firsts.at(-1);
}
