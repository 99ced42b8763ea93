import { textOf } from '../json-fields.js';
import type { GraphNode, NodeGraph } from './node-graph.js';

export const SAVES = /sav(?:e|ing)|VideoCombine/i;
const PREVIEWS = /Preview.?Image|Image.?Preview|^l2i$/i;
/** Nodes that save something other than a picture. */
const SAVES_OTHER =
  /text|string|json|csv|latent|audio|lora|checkpoint|glb|mesh|(?:model|clip|vae)Save/i;
const NAME_INPUTS = /^(?:file_?name(?:_?prefix)?|(?:save|output|name)_?prefix|prefix)$/i;
/** What savers fill in as they run: `%date:yyyy%`, `%seed`, `[time(%Y)]`, `{model}`. */
const PLACEHOLDERS = /%[^%/\\]*%|%\w+|\[[^[\]]*\]|\{[^{}]*\}/;

/** The nodes that may have written the file: savers, else previews, narrowed by the file's name. */
export function findSavers(graph: NodeGraph, fileName: string | undefined): GraphNode[] {
  const wired = graph.nodes.filter((node) => graph.sources(node).length > 0);
  const savers = wired.filter(savesPicture);
  const previews = wired.filter(({ type }) => PREVIEWS.test(type));
  const name = baseName(fileName ?? '');
  if (savers.length === 0 || (previews.length > 0 && /_temp_[a-z]{5}_\d/.test(name))) {
    return previews;
  }
  const scores = savers.map((saver) => nameScore(namePattern(graph, saver), name));
  const best = scores.reduce((most, score) => Math.max(most, score));
  return savers.filter((_, position) => scores[position] === best);
}

function savesPicture({ type }: GraphNode): boolean {
  return SAVES.test(type) && (/image|img|video/i.test(type) || !SAVES_OTHER.test(type));
}

function namePattern(graph: NodeGraph, saver: GraphNode): string | undefined {
  const input = graph.inputNames(saver).find((name) => NAME_INPUTS.test(name));
  return input === undefined ? undefined : textOf(graph.constant(saver.inputs[input]));
}

/** How many characters of the file's name a saver accounts for; -1 if it cannot have written it. */
function nameScore(pattern: string | undefined, name: string): number {
  if (pattern === undefined) return 0;
  const pieces = baseName(pattern).split(PLACEHOLDERS);
  let end = 0;
  for (const [position, piece] of pieces.entries()) {
    const start = name.indexOf(piece, end);
    if (start === -1 || (position === 0 && start > 0)) return -1;
    end = start + piece.length;
  }
  // Only a counter follows the prefix: "boat" did not write "boathouse_00001_.png".
  const isWhole = pieces.at(-1) === '' || !/^\p{L}/u.test(name.slice(end));
  return isWhole ? pieces.join('').length : -1;
}

function baseName(path: string): string {
  const start = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
  return path.slice(start, start + 255).toLowerCase();
}
