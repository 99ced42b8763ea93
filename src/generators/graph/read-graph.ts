import { omitUndefined } from '../json-fields.js';
import type { ReaderResult } from '../reader.js';
import { GraphPrompts } from './graph-prompts.js';
import { graphSettings } from './graph-settings.js';
import { GraphText, type Text } from './graph-text.js';
import type { GraphNode, NodeGraph } from './node-graph.js';
import { findPasses, mainPass } from './passes.js';
import { findOutputs, type SavedFile } from './savers.js';

export type GraphReading = Omit<ReaderResult, 'generator'> & { warnings: string[] };

/** One output node with all that feeds it, and the sampling passes among them, first pass first. */
interface Branch {
  nodes: GraphNode[];
  passes: GraphNode[];
}

export const REWRITE_UNRECORDED =
  'A language model rewrote the prompt, and the file records only what was typed.';
export const BRANCH_UNKNOWN =
  'The graph saves several pictures and does not say which this is; the one with the most passes was read.';
/** Passes past this many are not checked for a prompt of their own. */
const MAX_PROMPTED_PASSES = 50;

/** Reads the prompt and settings of the pass that began the saved picture. */
export function readGraph(graph: NodeGraph, file: SavedFile = {}): GraphReading {
  const text = new GraphText(graph);
  const prompts = new GraphPrompts(graph, text);
  const [branch, ...otherBranches] = findBranches(graph, file);
  const passPrompts = new Map(
    branch?.passes
      .slice(0, MAX_PROMPTED_PASSES)
      .map((pass) => [pass, joinDistinct(prompts.of(pass, 'positive'))]),
  );
  const prompted = [...passPrompts.keys()].filter((pass) => passPrompts.get(pass));
  const pass = branch && mainPass(graph, prompted.length > 0 ? prompted : branch.passes);
  if (!branch || !pass) {
    const warnings = ['The graph has no sampler for this picture, so the prompt is empty.'];
    return { prompt: '', parameters: {}, warnings };
  }

  const [positive, negative] = [prompts.of(pass, 'positive'), prompts.of(pass, 'negative')];
  for (const part of [...positive, ...negative]) {
    for (const [node, warning] of part.warnings) graph.warn(node, warning);
  }
  if (positive.every(({ value }) => value === undefined)) {
    graph.warn(pass, 'has no prompt that could be traced');
  }
  if (distinct(positive).length > 1) {
    graph.warn(pass, 'takes several prompts, which are given one a line');
  }
  const settings = graphSettings(graph, text, pass, branch.nodes);

  const warnings = [...graph.warnings];
  const prompt = joinDistinct(positive);
  if ([...passPrompts.values()].some((other) => other !== prompt && other !== '')) {
    warnings.push('The sampling passes have different prompts, and only the main one is given.');
  }
  const own = new Set(branch.passes);
  if (otherBranches.some(({ passes }) => passes.some((other) => !own.has(other)))) {
    warnings.push(BRANCH_UNKNOWN);
  }
  const isRewritten = positive.some((part) => part.isRewritten);
  const revised = isRewritten ? prompts.of(pass, 'positive', 'revised') : [];
  const isRecorded = isRewritten && !revised.some((part) => part.isRewritten);
  if (isRewritten && !isRecorded) warnings.push(REWRITE_UNRECORDED);
  const hasNegative = negative.some(({ value }) => value !== undefined);
  return {
    prompt,
    ...(isRecorded && { revisedPrompt: joinDistinct(revised) }),
    parameters: omitUndefined({
      negativePrompt: hasNegative ? joinDistinct(negative) : undefined,
      ...settings,
    }),
    warnings,
  };
}

function distinct(texts: Text[]): string[] {
  return [...new Set(texts.map(({ value = '' }) => value.trim()))].filter(Boolean);
}

function joinDistinct(texts: Text[]): string {
  return distinct(texts).join('\n');
}

/** The branches that may have made the file and that sample, the one with the most passes first. */
function findBranches(graph: NodeGraph, file: SavedFile): Branch[] {
  const passes = findPasses(graph);
  return findOutputs(graph, passes, file)
    .map((output) => graph.upstream(output))
    .map((nodes) => ({ nodes, passes: nodes.filter((node) => passes.has(node)).reverse() }))
    .filter((branch) => branch.passes.length > 0)
    .sort((one, other) => other.passes.length - one.passes.length);
}
