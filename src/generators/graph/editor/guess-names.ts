import { isJsonObject, type JsonValue } from '../../../platform/text/json.js';
import { listOf, objectOf } from '../../json-fields.js';
import { isUnnamed } from '../input-names.js';
import { isInteger, isWeightsFile } from '../value-shapes.js';
import type { EditorNode } from './editor-nodes.js';
import { GROUP_PREFIX } from './group-nodes.js';
import { guessTextNames } from './guess-text-names.js';

const SAMPLER_NAME =
  /^(?:\w+\/)?(?:euler|heun|dpm|ddpm|ddim$|lms$|lcm|uni_?pc|res_|deis|ipndm|er_sde|sa_solver|seeds_\d|gradient_est)/i;
const SCHEDULER_NAME =
  /^(?:normal|karras|exponential|simple|\w+_uniform|beta\d*|linear_quadratic|kl_optimal|bong_tangent|AYS.*|align_your_steps)$/;
/** How a sampler that can save its own picture is told to: `Save`, `Hide/Save`. */
const SAVE_CHOICE = /^(?:\w{1,10}[/&])?Save$/;
const MODEL_OUTPUT = /^(?!.*(?:UPSCALE|STYLE|PATCH|SAM|DETECT)).*(?:MODEL|PIPE|TUPLE)/i;

/** Several times what the largest LoRA stack has. */
const MAX_WIDGETS = 1000;

/** Names the widget at a position, unless an earlier guess did. */
type Guess = (position: number, name: string) => void;

/**
 * The likely names of a custom node's unnamed widgets, told by the shapes of their values and by
 * the node's sockets: `#0` → `seed`.
 */
export function guessWidgetNames(node: EditorNode): Map<string, string> | undefined {
  const { type, widgets } = node;
  // A group without its definition has the widgets of many nodes, and no guess would be safe.
  if (GROUP_PREFIX.test(type) || !widgets.some(({ name }) => isUnnamed(name))) return undefined;
  if (widgets.length > MAX_WIDGETS) return undefined;
  const guessed = new Map<string, string>();
  const guess: Guess = (position, name) => {
    const unnamed = widgets[position]?.name ?? '';
    if (isUnnamed(unnamed) && !guessed.has(unnamed)) guessed.set(unnamed, name);
  };
  const values = widgets.map(({ value }) => value);

  if (/switch|ifelse|branch/i.test(type) && !/lora/i.test(type)) {
    guess(firstOf(values, 'boolean'), 'boolean');
    guess(firstOf(values, 'number'), 'select');
  }
  if (/sav(?:e|ing)/i.test(type)) guess(firstOf(values, 'string'), 'filename_prefix');
  const givesImage = node.outputs.some((output) => output.type === 'IMAGE');
  if (givesImage) guess(firstMatch(values, SAVE_CHOICE), 'image_output');
  guessSampling(node, values, guess);
  guessFiles(node, values, guess);
  for (const [position, name] of guessTextNames(node)) guess(position, name);
  // A node with one value and no sockets only holds it. Its buttons are stored as null or ''.
  const isHolder = values.slice(1).every((value) => value === null || value === '');
  if (isHolder && node.inputs.every(({ isWidget }) => isWidget)) guess(0, 'value');
  return guessed;
}

function guessSampling(node: EditorNode, values: JsonValue[], guess: Guess): void {
  const sampler = firstMatch(values, SAMPLER_NAME);
  const seed = seedPosition(node, sampler !== -1);
  const wiredSeed = node.inputs.find(({ name }) => /^(?:noise_)?seed$/.test(name));
  guess(seed, wiredSeed?.name ?? 'seed');

  if (sampler !== -1 || /sampl|schedul/i.test(node.type)) {
    guess(sampler, 'sampler_name');
    guess(firstMatch(values, SCHEDULER_NAME), 'scheduler');
  }
  // Nearly every sampler copies the order of ComfyUI's own: steps, scale, sampler.
  const [steps, scale] = [values[sampler - 2], values[sampler - 1]];
  if (isStepCount(steps) && typeof scale === 'number' && scale <= 100 && seed !== sampler - 2) {
    guess(sampler - 2, 'steps');
    guess(sampler - 1, 'cfg');
  }
  if (node.outputs[0]?.type === 'SIGMAS' && /schedul/i.test(node.type)) {
    guess(values.findIndex(isStepCount), 'steps');
  }
}

function seedPosition({ type, widgets }: EditorNode, samples: boolean): number {
  const values = widgets.map(({ value }) => value);
  const controlled = widgets.findIndex(({ hasControl }) => hasControl);
  if (controlled !== -1) return /seed/i.test(type) || values.length > 1 ? controlled : -1;
  if (/seed/i.test(type)) return values.findIndex(isInteger);
  // No other setting of a sampler is anywhere near this large.
  return values.findIndex((value) => samples && isInteger(value) && Number(value) > 100_000);
}

function guessFiles(node: EditorNode, values: JsonValue[], guess: Guess): void {
  // Some packs give a pipeline's other parts the type of a model.
  const takesModel = node.inputs.some(
    ({ name, type, from }) => from && type === 'MODEL' && !/control|vae|clip|adapter/i.test(name),
  );
  const givesModel = node.outputs.some(({ type }) => MODEL_OUTPUT.test(type));
  const namesLoras = /lora/i.test(node.type);
  const isLoader = /checkpoint|ckpt/i.test(node.type) || (givesModel && !namesLoras);
  const isFile = (value: JsonValue | undefined): boolean =>
    isWeightsFile(value) || isWeightsFile(objectOf(value)?.content);
  const model = isLoader && !takesModel ? values.findIndex(isFile) : -1;
  guess(model, 'ckpt_name');
  // Some loaders list folders, which have no extension.
  if (model === -1 && givesModel && !takesModel && !namesLoras && /load/i.test(node.type)) {
    if (typeof values[0] === 'string') guess(0, 'model_name');
  }

  for (const [position, value] of values.entries()) {
    if (isJsonObject(value) && 'lora' in value) guess(position, `lora_${position}`);
    if (namesLoras && listOf(value).some(isJsonObject)) guess(position, 'loras');
    if (position === model || !isFile(value)) continue;
    // In an all-in-one loader, the LoRA is the only file that is followed by two strengths.
    const strengths = values.slice(position + 1, position + 3).filter(isStrength);
    if (!namesLoras && !(model !== -1 && strengths.length === 2)) continue;
    guess(position, `lora_name_${position}`);
    if (typeof values[position + 1] === 'number') guess(position + 1, `strength_${position}`);
    const before = values[position - 1];
    if (before === 'On' || before === 'Off') guess(position - 1, `switch_${position}`);
  }
}

function firstMatch(values: JsonValue[], pattern: RegExp): number {
  return values.findIndex((value) => typeof value === 'string' && pattern.test(value.slice(0, 40)));
}

function firstOf(values: JsonValue[], type: 'boolean' | 'number' | 'string'): number {
  return values.findIndex((value) => typeof value === type);
}

function isStepCount(value: JsonValue | undefined): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= 500;
}

function isStrength(value: JsonValue): boolean {
  return typeof value === 'number' && value > 0 && value <= 4;
}
