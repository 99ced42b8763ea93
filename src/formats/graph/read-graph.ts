import type { JsonObject } from '../../common/json.js';
import { defined } from '../json-fields.js';
import { graphSettings } from './graph-settings.js';
import { BUNDLE_INPUTS, GraphText, SIDE_INPUTS } from './graph-text.js';
import type { GraphNode, NodeGraph } from './node-graph.js';

export interface GraphReading {
  prompt: string;
  parameters: JsonObject;
  warnings: string[];
}

/** One output node with all that feeds it, and the sampling passes among them, first pass first. */
interface Branch {
  nodes: GraphNode[];
  passes: GraphNode[];
}

const SAVES = /save|VideoCombine/i;

/** Reads the prompt and settings of the pass that began the saved picture. */
export function readGraph(graph: NodeGraph): GraphReading {
  const text = new GraphText(graph);
  const [branch, ...otherBranches] = findBranches(graph);
  const pass = branch && mainPass(graph, text, branch);
  if (!branch || !pass) {
    return {
      prompt: '',
      parameters: {},
      warnings: ['The graph has no sampler, so the prompt is empty.'],
    };
  }

  const positive = text.prompts(pass, 'positive');
  const negative = text.prompts(pass, 'negative');
  if (positive.length === 0) graph.warn(pass, 'has no prompt that could be traced');
  if (positive.filter(Boolean).length > 1) {
    graph.warn(pass, 'takes several prompts, which are given one a line');
  }
  const settings = graphSettings(
    graph,
    pass,
    branch.nodes.filter((node) => !text.textNodes.has(node)),
  );

  const warnings = [...graph.warnings];
  const prompt = joined(positive);
  const differs = (other: GraphNode): boolean =>
    ![prompt, ''].includes(joined(text.prompts(other, 'positive')));
  if (branch.passes.some(differs)) {
    warnings.push('The sampling passes have different prompts, and only the main one is given.');
  }
  const own = new Set(branch.passes);
  if (otherBranches.some(({ passes }) => passes.some((other) => !own.has(other)))) {
    warnings.push(
      'The graph saves several pictures and does not say which this is; the one with the most passes was read.',
    );
  }
  const negativePrompt = negative.length > 0 ? joined(negative) : undefined;
  return { prompt, parameters: defined({ negativePrompt, ...settings }), warnings };
}

function joined(texts: string[]): string {
  return texts.filter(Boolean).join('\n');
}

/** Saved outputs if any of them is sampled, else previews, else whatever samples. Longest first. */
function findBranches(graph: NodeGraph): Branch[] {
  const samplers = graph.nodes.filter((node) => isSampler(graph, node));
  // A hosted model is one node that takes the prompt and gives the picture.
  const passes = new Set(samplers.length > 0 ? samplers : graph.nodes.filter(isHostedModel));
  const branchesTo = (outputs: GraphNode[]): Branch[] =>
    outputs
      .map((output) => graph.upstream(output))
      .map((nodes) => ({ nodes, passes: nodes.filter((node) => passes.has(node)).reverse() }))
      .filter((branch) => branch.passes.length > 0)
      .sort((one, other) => other.passes.length - one.passes.length);

  for (const kind of [SAVES, /PreviewImage|^l2i$/]) {
    const branches = branchesTo(graph.nodes.filter((node) => kind.test(node.type)));
    if (branches.length > 0) return branches;
  }
  return branchesTo([...passes]);
}

function isSampler(graph: NodeGraph, node: GraphNode): boolean {
  const { type } = node;
  const names = graph.inputNames(node);
  const isConditioned = names.some(
    (name) =>
      SIDE_INPUTS.positive.test(name) || BUNDLE_INPUTS.test(name) || name === 'conditioning',
  );
  const samples =
    names.some((name) => /^(?:steps|num_steps|sigmas)$/.test(name)) || /KSampler/i.test(type);
  return isConditioned && samples && !SAVES.test(type) && !/context|metadata/i.test(type);
}

function isHostedModel({ type, inputs }: GraphNode): boolean {
  return (
    ('prompt' in inputs || 'prompt_text' in inputs) &&
    ('seed' in inputs || 'model' in inputs) &&
    !SAVES.test(type)
  );
}

/** The first pass with a prompt. Where several are composed, it is the one that joins them. */
function mainPass(graph: NodeGraph, text: GraphText, { passes }: Branch): GraphNode | undefined {
  const prompted = passes.filter((pass) => text.prompts(pass, 'positive').some(Boolean));
  const candidates = new Set(prompted.length > 0 ? prompted : passes);
  const ranked = [...candidates]
    .map((pass) => ({
      pass,
      depth: graph.upstream(pass).filter((node) => candidates.has(node)).length,
    }))
    .sort((one, other) => one.depth - other.depth);
  const hasOneStart = ranked[1]?.depth !== 1;
  return (hasOneStart ? ranked[0] : ranked.at(-1))?.pass;
}
