import { isDeepStrictEqual } from 'node:util';
import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { readGraph } from '../graph/read-graph.js';
import { invokeAiGraph } from '../invokeai-graph.js';
import { objectOf, objectsOf, omitFields, omitUndefined, textOf, jsonOf } from '../json-fields.js';
import type { Metadata } from '../metadata.js';
import { namedPictures } from '../provenance/from-settings.js';
import { promptLines, type Reader, type ReaderResult } from '../reader.js';
import { nameSettings } from '../settings.js';
import { nodeGraphOf, type WorkflowGraph } from '../workflow-graph.js';

const DREAM_FLAGS: Partial<Record<string, string>> = {
  s: 'steps',
  S: 'seed',
  W: 'width',
  H: 'height',
  C: 'cfg_scale',
  A: 'sampler',
  m: 'sampler',
  f: 'strength',
  I: 'init_img',
  M: 'init_mask',
};
const READ = /^(?:(?:positive)?prompt|(?:positive|negative)conditioning|canvasv2metadata)$/;

/** Newest first, since a file often carries an older form too. */
export const readInvokeAi: Reader = (metadata) =>
  readCoreMetadata(metadata) ??
  readNodeGraph(invokeAiGraph(metadata)) ??
  readSdMetadata(metadata) ??
  readDreamCommand(metadata.text('dream'));

/** Version 3 and later; its betas used the `invokeai` chunk and said "conditioning". */
function readCoreMetadata(metadata: Metadata): ReaderResult | undefined {
  const beta = metadata.json('invokeai');
  const json =
    metadata.json('invokeaimetadata') ??
    objectOf(beta?.node) ??
    beta ??
    metadata.findJson((fields) => 'generation_mode' in fields && 'positive_prompt' in fields);
  if (!json) return undefined;
  const prompt = textOf(json.positive_prompt ?? json.positive_conditioning ?? json.prompt);
  if (prompt === undefined && invokeAiGraph(metadata)) return undefined;
  // The style prompts of SDXL repeat the main ones unless the user wrote their own.
  const own = (side: string): JsonValue | undefined =>
    json[`${side}_style_prompt`] === json[`${side}_prompt`]
      ? undefined
      : json[`${side}_style_prompt`];
  const regions = regionsOf(json, metadata);
  const regionPrompts = regions.map(({ positivePrompt }) => positivePrompt);
  const negatives = regions.map(({ negativePrompt }) => negativePrompt);
  const fields = omitUndefined({
    ...omitFields(json, READ),
    negative_prompt: promptLines(json.negative_prompt ?? json.negative_conditioning, negatives),
    positive_style_prompt: own('positive'),
    negative_style_prompt: own('negative'),
  });
  // What went into a hosted model is named only in the graph.
  const namesItsPictures =
    ('generation_mode' in json && !('external_provider' in json)) || json.upscale_initial_image;
  return {
    generator: 'invokeai',
    prompt: promptLines(prompt, regionPrompts) ?? '',
    parameters: schedulerAsSampler(nameSettings(fields)),
    operation: json.upscale_initial_image ? 'upscale' : undefined,
    // The graph of a canvas loads a flattened copy of the layers, which is in no gallery.
    inputs: namesItsPictures ? namedPictures(json) : undefined,
    warnings: prompt === undefined ? ['The file records no prompt.'] : [],
  };
}

/** The regions that guided the picture, from the canvas or from the control layers of version 4. */
function regionsOf(json: JsonObject, metadata: Metadata): JsonObject[] {
  const regions = objectsOf(
    objectOf(json.canvas_v2_metadata)?.regionalGuidance ?? objectOf(json.control_layers)?.layers,
  ).filter(({ isEnabled }) => isEnabled !== false);
  const graph = regions.length > 0 ? invokeAiGraph(metadata) : undefined;
  const encoded = new Set(graph?.nodes.map(({ values }) => values.prompt));
  // The canvas lists a region that was never painted too, but leaves it out of the graph.
  return regions.filter(
    ({ objects, positivePrompt }) =>
      !graph || !isDeepStrictEqual(objects, []) || (positivePrompt && encoded.has(positivePrompt)),
  );
}

/** An image from the workflow editor may carry nothing but its graph. */
function readNodeGraph(graph: WorkflowGraph | undefined): ReaderResult | undefined {
  if (!graph) return undefined;
  const reading = readGraph(nodeGraphOf(graph));
  return { ...reading, generator: 'invokeai', parameters: schedulerAsSampler(reading.parameters) };
}

/** Versions 1.15 to 2.3. */
function readSdMetadata(metadata: Metadata): ReaderResult | undefined {
  const json =
    metadata.findJson((fields) => 'app_id' in fields, 'sdmetadata') ?? metadata.json('sdmetadata');
  const image = objectOf(json?.image) ?? objectsOf(json?.images)[0];
  if (!json || !image) return undefined;
  const parts = objectsOf(image.prompt);
  const weighted = parts.map(({ prompt, weight }) =>
    [textOf(prompt), ...(parts.length > 1 ? [JSON.stringify(weight)] : [])].join(':'),
  );
  return readLegacy(textOf(image.prompt) ?? weighted.join(' '), {
    ...omitFields(json, /^(?:images?|model|modelid|modelweights)$/),
    ...omitFields(image, /^prompt$/),
    model: json.model_weights ?? json.model_id ?? null,
  });
}

/** The oldest form is the command as typed: `"a fox" -s 50 -S 42`, or `-s50 -S42`. */
function readDreamCommand(command: string | undefined): ReaderResult | undefined {
  if (command === undefined) return undefined;
  const quoteEnd = command.startsWith('"') ? command.search(/"(?: +-[a-zA-Z-]|\s*$)/) : -1;
  const start = quoteEnd > 0 ? quoteEnd + 1 : command.search(/ -[sSWHC] ?\d|$/);
  const flags = command
    .slice(start)
    .matchAll(/ (?:--(\w+)|-(cf|ft|[a-zA-Z])) ?((?:-?\d|[^\s-])\S*)?/g);
  const fields = [...flags].map(([, long, short = '', value]): [string, JsonValue] => [
    long ?? DREAM_FLAGS[short] ?? short,
    value === undefined ? true : (jsonOf(value) ?? value),
  ]);
  const prompt = quoteEnd > 0 ? command.slice(1, quoteEnd) : command.slice(0, start);
  return readLegacy(prompt, Object.fromEntries(fields));
}

/** Before version 3, the negative prompt was whatever stood in square brackets. */
function readLegacy(text: string, fields: JsonObject): ReaderResult {
  const brackets = /\[([^[\]]*)\]/g;
  const negatives = [...text.matchAll(brackets)].map(([, negative]) => negative);
  const hasNegative = negatives.length > 0;
  return {
    generator: 'invokeai',
    prompt: hasNegative ? text.replace(brackets, ' ').replace(/ +/g, ' ') : text,
    parameters: nameSettings(fields, hasNegative ? { negativePrompt: negatives.join(' ') } : {}),
  };
}

/** What InvokeAI calls a scheduler, the others call a sampler. */
function schedulerAsSampler({ scheduler, ...parameters }: JsonObject): JsonObject {
  return omitUndefined({ ...parameters, sampler: parameters.sampler ?? scheduler });
}
