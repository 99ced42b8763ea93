import { type GraphNode, isLink, type NodeGraph } from '../graph/node-graph.js';
import { runsSteps } from '../graph/passes.js';
import { numberOf, objectsOf, textOf } from '../json-fields.js';
import type { InputRole, NamedInput, Provenance } from '../provenance.js';
import { isPictureName } from './from-settings.js';

/**
 * How a loaded picture is used on its way to the saved one. An operation's name means that it is
 * that operation's source. `copy` means that its pixels arrive without passing through a model.
 * When a picture has several uses, the first in this list counts.
 */
const SOURCE_USES = ['edit', 'inpaint', 'upscale', 'img2img', 'copy'] as const;
const USES = [...SOURCE_USES, 'control', 'reference', 'mask'] as const;
type Use = (typeof USES)[number];
/** A node nearer to the loaded picture may replace these uses with a more exact one. */
const CHANGEABLE: readonly Use[] = ['copy', 'img2img', 'upscale'];

const SIZE_INPUTS = /width|height|^(?:size|resolution|batch_size|megapixels|seed|filename.*)$/i;
const PICTURE_INPUTS = /im(?:age|g)|pixel|latent|samples|^(?:source|destination|control_?hint)$/i;
const GUIDING_INPUTS =
  /model|positive|negative|cond|clip|guider|unet|transformer|text|prompt|string/i;
const CONTROLS = /control.?(?:net|lora)|t2i.?adapter|lllite|^control|diffsynth|funcontrol/i;
const PREPROCESSORS = /preprocessor|processor$|canny|depth|openpose|dwpose|lineart|scribble/i;
const REFERENCES = /ip.?adapter|clip.?vision|redux|instant.?id|pulid|photomaker|face.?id/i;
const EDITS = /ReferenceLatent|(?<!cr)edit(?!or)|kontext(?!imagescale)|pix2pix|pixtopix/i;
const INPAINTS =
  /(?:in|out)paint|noise.?mask|denoise.?mask|gradient.?mask|flux.{0,20}fill|detailer/i;
const UPSCALES = /upscal|esrgan|spandrel|supir|seedvr|ImageScaleBy/i;
/** Flux's depth and Canny models take their control picture as an editing model takes its source. */
const CONTROL_MODELS = /(?:depth|canny).*\.(?:safetensors|gguf|sft)$/i;

type LoadedPicture = Omit<NamedInput, 'role'> & { uses: Set<Use> };

/** Works out a graph's operation and inputs from how it uses each picture that it loads. */
export function graphProvenance(graph: NodeGraph): Provenance {
  const isSampled = graph.nodes.some((node) => runsSteps(node));
  const pictures = loadedPictures(graph).map(({ uses, ...picture }) => {
    // Beside a sampled picture, one that is only copied in is a logo, a frame or a comparison.
    if (isSampled && uses.delete('copy')) uses.add('reference');
    return { ...picture, use: USES.find((use) => uses.has(use)) ?? 'reference', uses };
  });
  const use = USES.find((best) => pictures.some((picture) => picture.use === best));
  const candidates = pictures.filter((picture) => picture.use === use);
  // Of several pictures in an edit, the first is edited, unless another is also painted over.
  const edited = candidates.find(({ uses }) => uses.has('img2img')) ?? candidates[0];
  const inputs = pictures.map((picture): NamedInput => {
    const { use: own, fileName, imageHash } = picture;
    const role = own === 'edit' && picture !== edited ? 'reference' : own;
    return { role: isGuide(role) ? role : 'source', fileName, imageHash };
  });
  if (use === undefined || isGuide(use)) return { operation: 'generate', inputs };
  return { operation: use === 'copy' ? 'img2img' : use, inputs };
}

/** Whether a picture only guides the result, and so is not its source. */
function isGuide(use: Use): use is Exclude<InputRole, 'source'> {
  return use === 'control' || use === 'reference' || use === 'mask';
}

/** Walks back from the outputs, depth first and by input name, so that `image1` is met first. */
function loadedPictures(graph: NodeGraph): LoadedPicture[] {
  const pictures = new Map<string, LoadedPicture>();
  const hasControlModel = graph.nodes.some(({ inputs }) =>
    Object.values(inputs).some((value) => CONTROL_MODELS.test(textOf(value)?.slice(-200) ?? '')),
  );
  const fed = new Set(graph.nodes.flatMap((node) => graph.sources(node)));
  const pending = graph.nodes
    .filter((node) => !fed.has(node))
    .map((node): [GraphNode, Use] => [node, 'copy']);
  const seen = new Map<GraphNode, Set<Use>>();

  for (let step = pending.pop(); step; step = pending.pop()) {
    const [node, use] = step;
    if (seen.get(node)?.has(use)) continue;
    seen.set(node, (seen.get(node) ?? new Set<Use>()).add(use));
    const next: [GraphNode, Use][] = [];
    for (const name of graph.inputNames(node).sort()) {
      if (SIZE_INPUTS.test(name)) continue;
      const { source } = graph.follow(node, name);
      const fileNames = picturesAt(graph, node, name);
      if (!source && fileNames.length === 0) continue;
      const own = useThrough(graph, node, name, use);
      const passed =
        own === 'edit' && hasControlModel && /pixtopix/i.test(node.type) ? 'control' : own;
      for (const fileName of fileNames) {
        const key = node.fileHash ?? fileName;
        const first = { fileName, imageHash: node.fileHash ?? null, uses: new Set<Use>() };
        if (!pictures.has(key)) pictures.set(key, first);
        pictures.get(key)?.uses.add(passed);
      }
      if (source && fileNames.length === 0) {
        next.push([source.node, isMaskOutput(source.node, source.slot) ? 'mask' : passed]);
      }
    }
    for (const one of next.reverse()) pending.push(one);
  }
  return [...pictures.values()];
}

/** ComfyUI names a picture in a loader node, and InvokeAI in any field that takes some. */
function picturesAt(graph: NodeGraph, node: GraphNode, name: string): string[] {
  const value = node.inputs[name];
  if (!isLoader(node))
    return objectsOf([value ?? null].flat()).flatMap(({ image_name }) => textOf(image_name) ?? []);
  const given = graph.constant(value);
  // Some loaders list files without their endings, but then they record a hash.
  const isHashed = node.fileHash !== undefined && name === 'image';
  return typeof given === 'string' && (isHashed || isPictureName(given)) ? [given] : [];
}

function isLoader({ type }: GraphNode): boolean {
  return /load|image.{0,20}from.?(?:path|url)/i.test(type);
}

function isMaskOutput({ type }: GraphNode, slot: number): boolean {
  return /^LoadImage(?:Output)?$/.test(type) ? slot === 1 : /Load.{0,20}Mask/i.test(type);
}

/** How the picture at one input of a node is used, given the `use` of that node's output. */
function useThrough(graph: NodeGraph, node: GraphNode, input: string, use: Use): Use {
  const { type } = node;
  if (isLoader(node) && !isLink(node.inputs[input])) return use;
  if (input === 'denoise_mask') return 'inpaint';
  if (/mask/i.test(input)) return 'mask';
  if (!PICTURE_INPUTS.test(input)) {
    if (/control|t2i/i.test(input)) return 'control';
    return GUIDING_INPUTS.test(input) || REFERENCES.test(input) ? 'reference' : use;
  }
  if (use === 'mask') return use;
  if (CONTROLS.test(type) || /control/i.test(input)) return 'control';
  if (EDITS.test(type) || (input === 'reference_images' && isHostedModel(node))) return 'edit';
  if (REFERENCES.test(type) || /ref|style|face/i.test(input)) return 'reference';
  if (/reactor|face.?swap/i.test(type) && /source/i.test(input)) return 'reference';
  if (use !== 'copy' && PREPROCESSORS.test(type)) return 'control';
  // A detailer after a sampler retouches that sampler's picture, not the loaded one.
  if (!CHANGEABLE.includes(use) && !(use === 'inpaint' && runsSteps(node))) return use;
  if (INPAINTS.test(type)) return 'inpaint';
  const scale = numberOf(node.inputs.scale_by);
  if (UPSCALES.test(type) && (scale === undefined || scale > 1)) return 'upscale';
  if (isHostedModel(node)) return /video|to.?image|2img/i.test(type) ? 'img2img' : 'edit';
  if (!runsSteps(node)) return use;
  // At a denoise of 1, only the size of the input picture affects the result.
  const isErased =
    graph.constant(node.inputs.denoise) === 1 &&
    graph.follow(node, input).source?.node.type === 'VAEEncode';
  return isErased ? 'reference' : 'img2img';
}

/** One node that sends a prompt and pictures to a service, as for GPT Image and Gemini. */
function isHostedModel({ type, inputs }: GraphNode): boolean {
  const has = (pattern: RegExp): boolean => Object.keys(inputs).some((name) => pattern.test(name));
  return (
    has(/(?:^|\.)prompt(?:_text)?$/) &&
    has(/(?:^|\.)(?:seed|model)$/) &&
    !has(/^(?:clip|vae|denoise|strength|threshold)$/) &&
    !/sav(?:e|ing)|metadata/i.test(type)
  );
}
