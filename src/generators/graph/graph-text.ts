import { heldPrompt, toggledPhrases } from './held-json.js';
import {
  isUnnamed,
  NOT_PROMPT_INPUTS,
  OTHER_INPUTS,
  type Polarity,
  POLARITY_INPUTS,
  TEXT_INPUTS,
} from './input-names.js';
import {
  asksAboutPicture,
  hasImageInput,
  isLanguageModel,
  isModelInstruction,
  isTitledSystemPrompt,
  requestInputs,
  withoutSystemPrompt,
} from './language-models.js';
import { type GraphNode, isLink, isViewer, type NodeGraph, type Source } from './node-graph.js';
import {
  evaluateTemplate,
  joinedInputs,
  joinedList,
  joinParts,
  MAX_TEXT,
  partInputs,
  type TextNode,
} from './text-operations.js';
import { isProse, isSystemPrompt } from './value-shapes.js';

/**
 * Which form of a text is wanted. `typed` is what the person wrote, before any language model.
 * `request` is the person's part of what a language model was sent. `revised` is what the encoder
 * got.
 */
export type TextVersion = 'typed' | 'request' | 'revised';

/** The text that was found, if any, and warnings about it. */
export interface Text {
  value?: string;
  warnings: NodeWarning[];
  /** Whether a language model rewrites it on its way. */
  isRewritten?: boolean;
}
type NodeWarning = readonly [node: GraphNode, warning: string];

/** Inputs that hold a node's text, best first. */
const MAIN_INPUTS =
  'populated_text text string value prompt user_prompt custom_prompt text_input source anything str input choice'.split(
    ' ',
  );
/** Nodes that are known to hand on their text unchanged. */
const VERBATIM =
  /^(?:primitive|string$)|literal|constant|multiline|text.?box|trim$|^(?:string|text).?to.?(?:string|text)$|wildcard(?:processor|encode)|power prompt|lora.?(?:tag|manager)|^(?:easy |cr |ttn |simple ?|df_|jw)?(?:positive|negative|text|string|prompt(?: text)?)$/i;
/** Nodes that put out one of the lines that they are given. */
const PICKS_LINE = /extract|split|(?:string|text|line).?select|random.?line|prompt.?(?:list|line)/i;
/** Inputs whose words a node puts before its own text. */
const LEADING_INPUTS = /^(?:trigger_?words?_?\d*|opt_text)$/i;
const MAX_DEPTH = 200;
const UNRECORDED = 'makes text while the graph runs, and the file does not record it';

/** Works out the text that string nodes put out. */
export class GraphText {
  /** The nodes whose text was read, which is therefore not a setting as well. */
  readonly textNodes = new Set<GraphNode>();
  private readonly known = new Map<GraphNode, Map<string, Text>>();
  private readonly shown = new Map<GraphNode, Map<number, string>>();
  private depth = 0;

  constructor(private readonly graph: NodeGraph) {
    for (const viewer of graph.nodes) {
      for (const name of viewer.shown === undefined ? [] : graph.inputNames(viewer)) {
        const { source } = graph.follow(viewer, name);
        if (!source) continue;
        const slots = this.shown.get(source.node) ?? new Map<number, string>();
        this.shown.set(source.node, slots.set(source.slot, viewer.shown ?? ''));
      }
    }
  }

  /** The text that reaches an input. */
  at(node: GraphNode, name: string, polarity: Polarity, version: TextVersion): Text {
    const { literal, source } = this.graph.follow(node, name);
    const own = literal === undefined || typeof literal === 'object' ? undefined : String(literal);
    const text = source ? this.from(source, polarity, version) : { value: own, warnings: [] };
    this.graph.budget.spend(1 + (text.value?.length ?? 0) / 32);
    return { ...text, value: text.value?.slice(0, MAX_TEXT) };
  }

  /**
   * Like `at`, but takes the prompt out of a custom editor's JSON and puts trigger words before it.
   */
  promptAt(node: GraphNode, name: string, polarity: Polarity, version: TextVersion): Text {
    const text = this.at(node, name, polarity, version);
    if (text.value === undefined) return text;
    // An encoder's JSON stays whole, because some models are prompted in JSON.
    const hasEditor =
      /prompt|region/i.test(node.type) && !/encode/i.test(node.type) && !isTextHolder(node);
    const own = (hasEditor ? heldPrompt(text.value) : undefined) ?? text.value;
    const before = POLARITY_INPUTS.negative.test(name)
      ? []
      : this.graph.inputNames(node, LEADING_INPUTS);
    const leading = before
      .filter((input) => input !== name && typeof node.inputs[input] !== 'boolean')
      .map((input) => this.at(node, input, polarity, version));
    return {
      ...text,
      value: [...leading.map(({ value }) => value), own].filter(Boolean).join(', '),
      warnings: [...leading, text].flatMap(({ warnings }) => warnings),
    };
  }

  private from(source: Source, polarity: Polarity, version: TextVersion): Text {
    const { node, slot } = source;
    const known = this.known.get(node) ?? new Map<string, Text>();
    const key = `${slot} ${polarity} ${version}`;
    const earlier = known.get(key);
    if (earlier) return earlier;
    if (this.depth === MAX_DEPTH) return unknownText(node, 'ends too long a chain of text nodes');
    // A placeholder, so that a cycle in the graph ends here.
    this.known.set(node, known.set(key, { warnings: [] }));
    this.textNodes.add(node);
    this.depth++;
    const worked = this.output(source, polarity, version);
    this.depth--;
    // Text recorded by a viewer node is the real output, whatever captioner or wildcard made it.
    const shown = node.shown ?? this.shown.get(node)?.get(slot);
    const keepsTyped = version === 'request' || (version === 'typed' && worked.isRewritten);
    const text =
      shown === undefined || (keepsTyped && worked.value) ? worked : { value: shown, warnings: [] };
    known.set(key, text);
    return text;
  }

  private output({ node, slot }: Source, polarity: Polarity, version: TextVersion): Text {
    const inputNames = this.graph.inputNames(node);
    const used: Text[] = [];
    const read = (name: string, wanted = version, from = node): string | undefined => {
      const text = this.at(from, name, polarity, wanted);
      used.push(text);
      return text.value;
    };
    const result = (value: string | undefined, warning?: string): Text => ({
      value,
      warnings: [...new Set(used.flatMap(({ warnings }) => warnings))]
        .slice(0, 4)
        .concat(warning ? [[node, warning]] : []),
      isRewritten: used.some(({ isRewritten }) => isRewritten),
    });
    const subject = { type: node.type, inputNames, text: read, budget: this.graph.budget };

    const phrases = toggledPhrases(node.inputs);
    if (phrases !== undefined) return result(phrases);
    const listInput = joinedList(subject);
    const list = listInput && this.graph.follow(node, listInput).source?.node;
    const items = list ? partInputs(this.graph.inputNames(list)) : [];
    if (list && items.length > 1) {
      this.textNodes.add(list);
      const values = items.map((name) => read(name, version, list) ?? '');
      return result(joinParts(subject, values));
    }
    const parts = joinedInputs(subject);
    if (parts.length > 0) return result(this.join(node, subject, parts, version));
    const template = evaluateTemplate(subject);
    if (template) {
      const { text, substitutions, filled } = template;
      const isWrapper = substitutions.length > 0 && wrapsRequest(text, version);
      return result(isWrapper ? substitutions.filter(hasWords).join(' ') : filled);
    }
    if (isLanguageModel(node) || hasImageInput(node)) {
      if (version === 'revised') return { ...unknownText(node, UNRECORDED), isRewritten: true };
      const request = requestOf(node, subject, read);
      return request ? { ...result(request), isRewritten: true } : unknownText(node, UNRECORDED);
    }

    const name = mainInput(node, inputNames, slot, polarity);
    const main = name === undefined ? undefined : this.promptAt(node, name, polarity, version);
    if (main) used.push(main);
    const value = main?.value;
    if (name === undefined || value === undefined)
      return used.at(-1)?.warnings.length ? result(value) : unknownText(node, UNRECORDED);
    const isOnlyBox =
      inputNames.length === 1 && MAIN_INPUTS.includes(name) && !isLink(node.inputs[name]);
    if (isTextHolder(node) || isOnlyBox) return result(value);
    const changed = result(value, 'may have changed the text; the prompt is what went into it');
    if (!PICKS_LINE.test(node.type) || !value.trim().includes('\n') || changed.isRewritten)
      return changed;
    return unknownText(node, 'picks from a list, and the file does not say what');
  }

  private join(node: GraphNode, subject: TextNode, inputs: string[], version: TextVersion): string {
    let parts = inputs.map((name) => {
      const source = this.graph.follow(node, name).source?.node;
      const text = subject.text(name) ?? '';
      return source && version !== 'revised' && isTitledSystemPrompt(source) ? '' : text;
    });
    if (version !== 'request') return joinParts(subject, parts);
    parts = parts.map(withoutSystemPrompt).filter(hasWords);
    const own = parts.filter((part) => !isModelInstruction(part));
    // Where all parts read like instructions, the shortest is the request.
    const shortest = parts.toSorted((one, other) => one.length - other.length).slice(0, 1);
    return joinParts(subject, own.length > 0 ? own : shortest);
  }
}

export function isTextHolder({ type }: GraphNode): boolean {
  return VERBATIM.test(type) || isViewer(type);
}

/** What the person asked a language model for, without the instructions on how it should work. */
function requestOf(
  node: GraphNode,
  { inputNames }: TextNode,
  read: (name: string, version: TextVersion) => string | undefined,
): string | undefined {
  const texts = requestInputs(inputNames)
    .map((name) => withoutSystemPrompt(read(name, 'request') ?? '').trim())
    .filter(hasWords);
  const own = texts.find((text) => !isModelInstruction(text));
  if (!hasImageInput(node)) return own ?? texts[0];
  return own !== undefined && !asksAboutPicture(node, own) ? own : undefined;
}

/** The input whose text a node hands on, or builds on. */
function mainInput(
  node: GraphNode,
  names: string[],
  slot: number,
  polarity: Polarity,
): string | undefined {
  const { type, inputs } = node;
  const wired = names.filter((name) => isLink(inputs[name]));
  // A viewer's own widget holds what it showed in an earlier run.
  if (isViewer(type) && wired.length > 0) return wired[0];
  const sided = names.find((name) => POLARITY_INPUTS[polarity].test(name));
  if (sided !== undefined) return sided;
  // A LoRA list puts out trigger words that it looks up, and never its own text.
  if (names.includes('loras')) return undefined;
  const boxes = partInputs(names);
  // A switch whose choice is unknown must not default to its first branch.
  if (/switch/i.test(type) && boxes.length > 1) return undefined;
  // A node with several text boxes has an output for each.
  if (boxes.length > 1 && slot > 0) return boxes[slot];

  const holdsText = (name: string): boolean =>
    typeof inputs[name] === 'string' || wired.includes(name);
  const likely = names.filter((name) => holdsText(name) && !NOT_PROMPT_INPUTS.test(name));
  const written = likely.filter((name) => isProse(inputs[name]));
  return (
    MAIN_INPUTS.flatMap((main) => names.filter((name) => name.toLowerCase() === main))[0] ??
    [...written, ...wired].find((name) => TEXT_INPUTS.test(name) && likely.includes(name)) ??
    (names.length === 1 && VERBATIM.test(type) ? names[0] : undefined) ??
    written.find((name) => !isUnnamed(name)) ??
    likely.find((name) => /^(?:text|string|prompt)/i.test(name) && !OTHER_INPUTS.test(name))
  );
}

/**
 * Whether a template wraps the user's request for a language model. If that model is bypassed, the
 * template reaches the encoder.
 */
function wrapsRequest(text: string, version: TextVersion): boolean {
  if (version === 'request') return isSystemPrompt(text) || isModelInstruction(text);
  return version === 'typed' && isSystemPrompt(text) && isModelInstruction(text);
}

function hasWords(text: string): boolean {
  return /\p{L}/u.test(text);
}

function unknownText(node: GraphNode, warning: string): Text {
  return { warnings: [[node, warning]] };
}
