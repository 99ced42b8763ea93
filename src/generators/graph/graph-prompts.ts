import { type GraphText, isTextHolder, type Text, type TextVersion } from './graph-text.js';
import { heldPrompt } from './held-json.js';
import {
  BUNDLE_INPUTS,
  CONDITIONING_INPUTS,
  ENCODER_INPUTS,
  isUnnamed,
  NOT_PROMPT_INPUTS,
  opposite,
  OTHER_INPUTS,
  type Polarity,
  POLARITY_INPUTS,
  REGION_INPUTS,
  TEXT_INPUTS,
} from './input-names.js';
import { type GraphNode, isLink, type NodeGraph, type Source } from './node-graph.js';
import { isProse } from './value-shapes.js';

/** An input on the way from a sampler to its text. */
interface PromptInput {
  node: GraphNode;
  name: string;
  polarity: Polarity;
}

/** Nodes that patch a model with a prompt for each part of the picture. */
const REGIONAL_PATCHES = /coupl|region/i;

/** Finds the texts behind a sampler by walking back along its conditioning. */
export class GraphPrompts {
  constructor(
    private readonly graph: NodeGraph,
    private readonly text: GraphText,
  ) {}

  /** The positive or negative texts that reach a node, with the base prompt before any regions. */
  of(start: GraphNode, startPolarity: Polarity, version: TextVersion = 'typed'): Text[] {
    const texts: Text[] = [];
    const seen = { positive: new Set<GraphNode>(), negative: new Set<GraphNode>() };
    // Not recursion: a chain of some thousand nodes would overflow the stack.
    const steps: PromptInput[] = [];
    const enter = (node: GraphNode, polarity: Polarity, bothPolarities: boolean): void => {
      if (seen[polarity].has(node)) return;
      seen[polarity].add(node);
      if (/ZeroOut/i.test(node.type)) {
        texts.push({ value: '', warnings: [] });
        return;
      }
      const own = this.promptInputs(node, polarity, bothPolarities);
      const regions = polarity === 'positive' ? this.regionInputs(node) : [];
      const names = [...new Set([...own, ...regions])];
      for (const name of names.reverse()) steps.push({ node, name, polarity });
    };
    const patches = this.graph
      .upstream(start, /^(?:model|guider)$|pipe$/)
      .filter(({ type, inputs }) => REGIONAL_PATCHES.test(type) && isLink(inputs.model));
    for (const origin of [start, ...patches.reverse()]) {
      enter(origin, startPolarity, true);
      for (let step = steps.pop(); step; step = steps.pop()) {
        const { node, name, polarity } = step;
        const { literal, source } = this.graph.follow(node, name);
        if (typeof literal === 'string' || (source && this.takesText(node, name, source.node))) {
          texts.push(this.text.promptAt(node, name, polarity, version));
        } else if (source) {
          const isBundle = BUNDLE_INPUTS.test(name);
          const side = isBundle ? polarity : this.polarityOf(node, source, polarity);
          enter(source.node, side, isBundle);
        }
      }
    }
    return texts;
  }

  /** A list of regions that is typed in may hold only their boxes. */
  private regionInputs(node: GraphNode): string[] {
    const hasWords = (name: string): boolean =>
      isLink(node.inputs[name]) ||
      /prompt/.test(name) ||
      heldPrompt(node.inputs[name]) !== undefined;
    return this.graph.inputNames(node, REGION_INPUTS).filter(hasWords);
  }

  private promptInputs(node: GraphNode, polarity: Polarity, bothPolarities: boolean): string[] {
    const names = this.graph.inputNames(node);
    const matching = (pattern: RegExp): string[] => names.filter((name) => pattern.test(name));
    const isWired = (name: string): boolean => isLink(node.inputs[name]);
    const sided = matching(POLARITY_INPUTS[polarity]);
    const bundles = matching(BUNDLE_INPUTS).filter(isWired);
    // An empty box on a node that edits a pipe leaves the pipe's prompt as it is.
    const isKept = bundles.length > 0 && sided.every((name) => node.inputs[name] === '');
    if (sided.length > 0 && !isKept) return sided;
    // On a node that has both prompts, an input without a side in its name is the positive one.
    if (bothPolarities && polarity === 'negative') return [...sided, ...bundles];
    const unlabelled = [...matching(CONDITIONING_INPUTS), ...matching(ENCODER_INPUTS)];
    if (unlabelled.length > 0) return unlabelled;
    if (bundles.length > 0) return bundles;
    // Some nodes call their only input `positive` even when it carries the negative, or the
    // reverse.
    const crossed = bothPolarities ? [] : matching(POLARITY_INPUTS[opposite(polarity)]);
    return crossed.length > 0 ? crossed : this.likelyInputs(node, names, bothPolarities);
  }

  /**
   * For an unknown node: the inputs that look like text, or else those that may be a conditioning.
   */
  private likelyInputs({ inputs }: GraphNode, names: string[], bothPolarities: boolean): string[] {
    const open = names.filter((name) => !NOT_PROMPT_INPUTS.test(name) && !isUnnamed(name));
    const written = open.filter((name) => isProse(inputs[name]));
    const wired = open.filter((name) => isLink(inputs[name]) && !OTHER_INPUTS.test(name));
    const candidates = new Set([...written, ...wired]);
    const texts = open.filter((name) => TEXT_INPUTS.test(name) && candidates.has(name));
    if (texts.length > 0 || bothPolarities) return texts;
    return wired.length > 0 ? wired : written;
  }

  /** `positive` is a conditioning on a sampler, but a string on a loader that encodes it too. */
  private takesText(node: GraphNode, name: string, source: GraphNode): boolean {
    if (BUNDLE_INPUTS.test(name) || CONDITIONING_INPUTS.test(name)) return false;
    const isNamedAsText = ENCODER_INPUTS.test(name) || TEXT_INPUTS.test(name);
    // On a regional node, a "prompt" is as often a conditioning.
    if (isNamedAsText && !REGIONAL_PATCHES.test(node.type)) return !/cond/i.test(name);
    if ('ckpt_name' in node.inputs || 'base_ckpt_name' in node.inputs)
      return !/ctx|context/i.test(node.type);
    const conditions = [CONDITIONING_INPUTS, /clip$/].flatMap((names) =>
      this.graph.inputNames(source, names),
    );
    const isText = isTextHolder(source) || /string|text.?(?:concat|join)/i.test(source.type);
    return isText && conditions.length === 0;
  }

  /** A node that passes both sides on always puts the positive in the lower output slot. */
  private polarityOf(consumer: GraphNode, source: Source, polarity: Polarity): Polarity {
    const [twinName] = this.graph.inputNames(consumer, POLARITY_INPUTS[opposite(polarity)]);
    const twin = twinName === undefined ? undefined : this.graph.follow(consumer, twinName).source;
    if (twin?.node === source.node && twin.slot !== source.slot) {
      return source.slot < twin.slot ? 'positive' : 'negative';
    }
    const passesBoth = 'positive' in source.node.inputs && 'negative' in source.node.inputs;
    return passesBoth && source.slot === 0 ? 'positive' : polarity;
  }
}
