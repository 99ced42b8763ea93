import { isUnnamed, NOT_PROMPT_INPUTS, type Polarity, POLARITY_INPUTS } from '../input-names.js';
import { isViewer } from '../node-graph.js';
import { isProse, isSystemPrompt, isWeightsFile } from '../value-shapes.js';
import type { EditorNode } from './editor-nodes.js';

interface TextWidget {
  position: number;
  value: string;
}
type Names = [position: number, name: string][];

const TEXT_OUTPUT = /STRING|TEXT|PROMPT|CONDITIONING|PIPE|TUPLE|^\*$/i;
/** The choices of how to weigh a prompt, which stand beside it on many encoders. */
const WEIGHING = /^(?:none|mean|length(?:\+mean)?|comfy(?:\+\+)?|A1111|compel|down_weight)$/;
const DELIMITER = /^(?:[^\p{L}\d]{1,4}|\\n|comma|space|newline|none)$/u;
const NEGATIVE_OPENING =
  /(?:worst|low|bad) (?:quality|anatomy|hands)|lowres|blurry|watermark|deformed|ugly|embedding:|色调艳丽/i;

/** Which of a custom node's unnamed widgets hold its text, by position. */
export function guessTextNames(node: EditorNode): Names {
  const texts = node.widgets.flatMap(({ name, value }, position) =>
    isUnnamed(name) && typeof value === 'string' && !isWeightsFile(value)
      ? [{ position, value }]
      : [],
  );
  const { type, inputs, outputs } = node;
  // A viewer's widgets show what came in.
  if (texts.length === 0 || (isViewer(type) && inputs.some(({ from }) => from))) return [];
  if (/lora/i.test(type)) {
    const tags = texts.find(({ value }) => value.includes('<lora:'));
    if (tags) return [[tags.position, 'text']];
  }
  const isConditioned = inputs.some((input) => input.from && /CONDITIONING|PIPE/.test(input.type));
  if (
    !outputs.some((output) => TEXT_OUTPUT.test(output.type)) ||
    isPictureOutput(outputs[0]?.type)
  ) {
    const makesPicture = outputs.some((output) => isPictureOutput(output.type));
    return makesPicture && !isConditioned ? generatorNames(node, texts) : [];
  }
  if (/concat|join|combine|merge|list of/i.test(type)) return partNames(node, texts);
  if (/replace/i.test(type)) return replacementNames(node, texts);
  // If the text arrives by a link, a widget that holds only a comma is the delimiter.
  const takesText = inputs.some((input) => input.from && /STRING|TEXT|LIST/.test(input.type));
  const [only] = texts.length === 1 ? texts : [];
  if (takesText && only && DELIMITER.test(only.value)) return [[only.position, 'delimiter']];
  if (isConditioned && !/encode|prompt|text/i.test(type)) return [];
  return isTwoSided(node) ? sideNames(node, texts) : promptNames(node, texts, 'text');
}

function isPictureOutput(type = ''): boolean {
  return /^(?:IMAGE|VIDEO|LATENT)$/.test(type);
}

function isTwoSided({ outputs }: EditorNode): boolean {
  return (
    outputs.filter(({ type }) => type === 'CONDITIONING').length === 2 ||
    outputs.some(
      ({ name, type }, slot) =>
        (slot > 0 && /neg/i.test(name)) || /PIPE|TUPLE|TEXTEMBEDS/i.test(type),
    )
  );
}

/** A hosted model, or a pipeline in one node. */
function generatorNames(node: EditorNode, texts: TextWidget[]): Names {
  const hasSeed = node.widgets.some(({ hasControl }) => hasControl);
  const isWired = node.inputs.some(({ name }) => name === 'prompt');
  const prose = texts.filter(({ value }) => isProse(value));
  if (!isWired && !(hasSeed && prose.length > 0) && !prose.some(({ value }) => value.length > 60)) {
    return [];
  }
  const names = promptNames(node, texts, 'prompt');
  const [prompt] = names[0] ?? [];
  const negative = prose.find(({ position, value }) => position !== prompt && isNegative(value));
  if (negative) names.push([negative.position, 'negative_prompt']);
  // A model is named with its version: "gpt-image-1", "seedream 4.5".
  const model = texts.find(
    ({ position, value }) =>
      position !== prompt && /^[a-z]{3}[a-z .-]{0,20}\d.{0,30}$/i.test(value),
  );
  return model ? [...names, [model.position, 'model']] : names;
}

/** Names a node's main text, which is usually the longest one that a person wrote. */
function promptNames(node: EditorNode, texts: TextWidget[], name: string): Names {
  const isWired = node.inputs.some(
    (input) =>
      input.from &&
      input.type === 'STRING' &&
      input.isWidget &&
      !NOT_PROMPT_INPUTS.test(input.name),
  );
  // What is left in a widget that has a wire is stale.
  if (isWired) return [];
  const own = texts.filter(({ value }) => !isSystemPrompt(value));
  const prose = own.filter(({ value }) => isProse(value));
  const positive = prose.filter(({ value }) => !isNegative(value));
  const [longest] = (positive.length > 0 ? positive : prose).sort(
    (one, other) => other.value.length - one.value.length,
  );
  // The text of a plain text box or encoder comes first, however short it is.
  const [first] = texts.length === 1 ? texts : own;
  const isBox = /text|string|prompt|positive|negative|literal/i.test(node.type);
  const isFirstText = isBox && first?.position === 0 && !/load|file|select|style/i.test(node.type);
  const found = isFirstText && first.value === '' ? first : (longest ?? (isFirstText && first));
  return found ? [[found.position, name]] : [];
}

/** Names the positive and the negative text of a node that has both. The positive comes first. */
function sideNames(node: EditorNode, all: TextWidget[]): Names {
  const texts = all.filter(({ value }) => !WEIGHING.test(value));
  const boxes = texts.filter(({ value }) => value === '' || isProse(value));
  const beside = (text: TextWidget, offset: number): TextWidget | undefined => {
    const other = texts[texts.indexOf(text) + offset];
    // No number stands between the two boxes.
    const isNear =
      other &&
      Math.abs(other.position - text.position) === Math.abs(all.indexOf(other) - all.indexOf(text));
    return isNear ? other : undefined;
  };
  let [positive, negative] = boxes;
  if (positive && !negative) {
    const isSecond = positive.value === '' || isNegative(positive.value);
    [positive, negative] = isSecond
      ? [beside(positive, -1), positive]
      : [positive, beside(positive, 1)];
  } else if (!positive && /encode|prompt|text/i.test(node.type)) {
    [positive, negative] = texts;
  }
  // The widget gets its socket's name, so that a wire into the socket replaces the stale value.
  const named = (text: TextWidget | undefined, polarity: Polarity): Names => {
    const socket = node.inputs.find(({ name }) => POLARITY_INPUTS[polarity].test(name));
    return text ? [[text.position, socket?.name ?? `${polarity}_prompt`]] : [];
  };
  return [...named(positive, 'positive'), ...named(negative, 'negative')];
}

/** Numbers the typed texts after the wired ones: `text2` if `text1` is a socket. */
function partNames({ inputs }: EditorNode, texts: TextWidget[]): Names {
  const delimiter = texts.findLast(({ value }) => DELIMITER.test(value));
  const parts = texts.filter((text) => text !== delimiter && !/^(?:true|false)$/i.test(text.value));
  const sockets = inputs.filter(({ name }) => /(?:\d|_[a-z])$/.test(name));
  const [, stem = 'text_', last = '1'] =
    /^(.*?)(\d+|[a-z])$/.exec(sockets[0]?.name.slice(0, 80) ?? '') ?? [];
  const skipped = sockets.filter(({ isWidget }) => !isWidget).length;
  const names = parts.slice(0, 20).map(({ position }, index): Names[number] => {
    const number = skipped + index;
    return [position, stem + (/\d/.test(last) ? String(number + 1) : (number + 10).toString(36))];
  });
  return delimiter ? [...names, [delimiter.position, 'delimiter']] : names;
}

/** The widgets are the text, unless it is wired, and then pairs of search and replacement. */
function replacementNames({ inputs }: EditorNode, texts: TextWidget[]): Names {
  const hasSubject = texts.length % 2 === 1;
  const subject = inputs.find(({ name }) => /^(?:text|string|prompt)$/.test(name))?.name ?? 'text';
  return texts.map(({ position }, index) => {
    const place = index - Number(hasSubject);
    if (place < 0) return [position, subject];
    const pair = texts.length <= 3 ? '' : String(Math.floor(place / 2) + 1);
    return [position, (place % 2 === 0 ? 'find' : 'replace') + pair];
  });
}

function isNegative(text: string): boolean {
  return NEGATIVE_OPENING.test(text.slice(0, 60));
}
