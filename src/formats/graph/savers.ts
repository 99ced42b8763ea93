import { textOf } from '../json-fields.js';
import type { GraphNode } from './graph-node.js';
import type { NodeGraph } from './node-graph.js';
import { downstream } from './passes.js';

const SAVES = /sav(?:e|ing)|VideoCombine/i;
const PREVIEWS = /Preview.?Image|Image.?Preview|^l2i$/i;
const PREVIEW_NAME = /_temp_[a-z]{5}_\d/;
/** Nodes that save something other than a picture. */
const SAVES_OTHER =
  /text|string|json|csv|latent|audio|lora|checkpoint|glb|mesh|(?:model|clip|vae)Save/i;
/** ComfyUI's own samplers write no file, so one that feeds nothing never runs. */
const GIVES_ONLY_LATENT = /^(?:KSampler|SamplerCustom)(?:Advanced)?$/;
const NAME_INPUTS = /^(?:file_?name(?:_?prefix)?|(?:save|output|name)_?prefix|prefix)$/i;
/** What savers fill in as they run: `%date:yyyy%`, `%seed`, `[time(%Y)]`, `{model}`. */
const PLACEHOLDERS = /%[^%/\\]*%|%\w+|\[[^[\]]*\]|\{[^{}]*\}/;

/**
 * The nodes that may have written the file: the savers that its name fits best, else the savers or
 * previews that are fed by a pass, else the ends of the graph.
 */
export function findOutputs(
  graph: NodeGraph,
  passes: ReadonlySet<GraphNode>,
  fileName = '',
): GraphNode[] {
  const wired = graph.nodes.filter((node) => graph.sources(node).length > 0 || passes.has(node));
  const savers = wired.filter(savesPicture);
  const previews = wired.filter(({ type }) => PREVIEWS.test(type));
  const name = baseName(fileName);
  const isPreview = previews.length > 0 && PREVIEW_NAME.test(name);
  const named = isPreview ? [] : bestNamed(graph, savers, name);
  if (named.length > 0) return named;

  const fed = downstream(graph, passes);
  const isSampled = (node: GraphNode): boolean => fed.has(node) || passes.has(node);
  const used = new Set(wired.flatMap((node) => graph.sources(node)));
  const ends = wired.filter((node) => !used.has(node));
  const writers = ends.filter(({ type }) => !GIVES_ONLY_LATENT.test(type));
  const kinds = [isPreview ? previews : savers, previews, writers, ends, [...passes]];
  return kinds.find((kind) => kind.some(isSampled)) ?? kinds.find(({ length }) => length > 0) ?? [];
}

function savesPicture({ type, inputs }: GraphNode): boolean {
  // Some samplers save their own picture.
  if (textOf(inputs.image_output)?.includes('Save')) return true;
  return SAVES.test(type) && (/image|img|video/i.test(type) || !SAVES_OTHER.test(type));
}

function bestNamed(graph: NodeGraph, savers: GraphNode[], name: string): GraphNode[] {
  const scores = savers.map((saver) => nameScore(namePattern(graph, saver), name));
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best === 0 ? [] : savers.filter((_, position) => scores[position] === best);
}

function namePattern(graph: NodeGraph, saver: GraphNode): string | undefined {
  const input = graph.inputNames(saver).find((name) => NAME_INPUTS.test(name));
  return input === undefined ? undefined : textOf(graph.constant(saver.inputs[input]));
}

/** How many characters of the file's name a saver accounts for; none if it cannot have written it. */
function nameScore(pattern: string | undefined, name: string): number {
  if (pattern === undefined) return 0;
  const pieces = baseName(pattern).split(PLACEHOLDERS);
  let end = 0;
  for (const [position, piece] of pieces.entries()) {
    const start = name.indexOf(piece, end);
    if (start === -1 || (position === 0 && start > 0)) return 0;
    end = start + piece.length;
  }
  // Only a counter follows the prefix: "boat" did not write "boathouse_00001_.png".
  const isWhole = pieces.at(-1) === '' || !/^\p{L}/u.test(name.slice(end));
  return isWhole ? pieces.join('').length : 0;
}

function baseName(path: string): string {
  const start = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
  return path.slice(start, start + 255).toLowerCase();
}
