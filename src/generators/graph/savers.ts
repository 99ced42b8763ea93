import type { JsonValue } from '../../platform/text/json.js';
import { objectOf, objectsOf, textOf } from '../json-fields.js';
import { loraStem } from '../loras.js';
import type { Metadata } from '../metadata.js';
import type { Infotext } from '../parse-infotext.js';
import { readInfotext } from '../reader.js';
import { GraphText } from './graph-text.js';
import type { GraphNode, NodeGraph } from './node-graph.js';

const SAVES = /sav(?:e|ing)|VideoCombine/i;
const PREVIEWS = /Preview.?Image|Image.?Preview|^l2i$/i;
const PREVIEW_NAME = /_temp_[a-z]{5}_\d/;
/** Nodes that save something other than a picture. */
const SAVES_OTHER =
  /text|string|json|csv|latent|audio|lora|checkpoint|glb|mesh|(?:model|clip|vae)Save/i;
/** ComfyUI's own samplers write no file, so one that feeds nothing never runs. */
const GIVES_ONLY_LATENT = /^(?:KSampler|SamplerCustom)(?:Advanced)?$/;
const NAME_INPUTS = /^(?:file_?name(?:_?prefix)?|(?:save|output|name)_?prefix|prefix)$/i;
const FOLDER_INPUTS = /^(?:(?:output|save|sub)_?)?(?:path|dir(?:ectory)?|folder)(?:_?name)?$/i;
/** What savers fill in as they run: `%date:yyyy%`, `%seed`, `[time(%Y)]`, `{model}`. */
const PLACEHOLDERS = /%[^%/\\]*%|%\w+|\[[^[\]]*\]|\{[^{}]*\}/;

/** What helps to tell which saver wrote a file: its path, and any AUTOMATIC1111 text in it. */
export type SavedFile = Partial<Pick<Metadata, 'path' | 'infotext'>>;

/** The nodes that may have written the file, as far as its path and its saver's text tell. */
export function findOutputs(
  graph: NodeGraph,
  passes: Set<GraphNode>,
  file: SavedFile,
): GraphNode[] {
  const { path = '', infotext } = file;
  const outputs = likelyOutputs(graph, passes, pathParts(path));
  if (!infotext || outputs.length < 2) return outputs;
  const stated = new Set(statedValues(infotext));
  const agreedIn = ({ inputs }: GraphNode): string[] =>
    Object.values(inputs)
      .map(comparable)
      .filter((value) => stated.has(value));
  const agreed = new Map(graph.nodes.map((node) => [node, agreedIn(node)]));
  const agreement = (output: GraphNode): number =>
    new Set(graph.upstream(output).flatMap((node) => agreed.get(node) ?? [])).size;
  // ComfyUI's own saver writes no such text.
  return best(best(outputs, agreement), ({ type }) => Number(type !== 'SaveImage'));
}

/**
 * The savers that the path fits best, else the savers or previews that are fed by a pass, else the
 * ends of the graph.
 */
function likelyOutputs(graph: NodeGraph, passes: Set<GraphNode>, path: string[]): GraphNode[] {
  const wired = graph.nodes.filter((node) => graph.sources(node).length > 0 || passes.has(node));
  const savers = wired.filter(savesPicture);
  const previews = wired.filter(({ type }) => PREVIEWS.test(type));
  const isPreview = previews.length > 0 && PREVIEW_NAME.test(path[0] ?? '');
  const named = isPreview ? [] : bestNamed(graph, savers, path);
  if (named.length > 0) return named;

  const isSampled = (end: GraphNode): boolean =>
    graph.upstream(end).some((node) => passes.has(node));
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

function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const scores = items.map(scoreOf);
  const highest = scores.reduce((most, score) => Math.max(most, score), 0);
  return items.filter((_, position) => scores[position] === highest);
}

/** The savers that fit the file's name best, and of those the ones that fit most of its folders. */
function bestNamed(graph: NodeGraph, savers: GraphNode[], path: string[]): GraphNode[] {
  const [name = '', ...folders] = path;
  const text = new GraphText(graph);
  const fits = savers.flatMap((saver) => {
    const [prefix, ...own] = savedPath(graph, text, saver);
    const byName = nameScore(prefix, name);
    const isPossible = byName > 0 || folderScore(own, folders) > 0;
    const byFolder = folderScore([...own, 'output'], folders);
    return isPossible ? [{ saver, byName, byFolder }] : [];
  });
  const named = best(fits, ({ byName }) => byName);
  return best(named, ({ byFolder }) => byFolder).map(({ saver }) => saver);
}

/** A saver's file name prefix, followed by its folders from the innermost outwards. */
function savedPath(graph: NodeGraph, text: GraphText, saver: GraphNode): [string, ...string[]] {
  const parts = [FOLDER_INPUTS, NAME_INPUTS].map((pattern) => {
    const [input] = graph.inputNames(saver, pattern);
    return input && text.at(saver, input, 'positive', 'revised').value;
  });
  const [prefix = '', ...folders] = pathParts(parts.join('/'));
  return [prefix, ...folders.filter((folder) => folder !== '' && folder !== '.')];
}

/** How many of the file's folders, from the innermost, match the saver's. */
function folderScore(patterns: string[], folders: string[]): number {
  let score = 0;
  for (const [depth, pattern] of patterns.entries()) {
    const folder = folders[depth] ?? '';
    const isFilledIn = PLACEHOLDERS.test(pattern);
    if (pattern === folder || (isFilledIn && nameScore(pattern, folder) > 0)) score++;
    else if (!isFilledIn) break;
  }
  return score;
}

/**
 * How many characters of a name the saver's pattern explains, or 0 if it cannot have written it.
 */
function nameScore(pattern: string, name: string): number {
  const pieces = pattern.split(PLACEHOLDERS);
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

/** A path's name, and then its folders from the nearest outwards. */
function pathParts(path: string): string[] {
  return path.slice(-1024).toLowerCase().split(/[\\/]/).reverse();
}

function statedValues(infotext: Infotext): string[] {
  const { prompt, parameters } = readInfotext(null, infotext);
  const { negativePrompt, seed, steps, cfgScale, sampler, model, loras } = parameters;
  const names = objectsOf(loras).map(({ name }) => name);
  const values = [prompt, negativePrompt, seed, steps, cfgScale, sampler, model, ...names];
  return values.map(comparable).filter(Boolean);
}

/** A saver adds LoRA tags to a prompt, and names a model without its folder and ending. */
function comparable(value: JsonValue | undefined): string {
  if (typeof value === 'number') return String(value);
  const text = textOf(typeof value === 'object' ? objectOf(value)?.lora : value) ?? '';
  return loraStem({ name: text.replace(/<[^<>]*>/g, '').trim() });
}
