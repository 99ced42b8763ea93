import { LIMITS } from '../../common/limits.js';
import { textOf } from '../json-fields.js';
import type { GraphNode, NodeGraph, Source } from './node-graph.js';
import { replaced } from './text-replacement.js';

export type Side = 'positive' | 'negative';

/** Inputs that belong to one side, as a sampler, ControlNet, loader or styler names them. */
export const SIDE_INPUTS: Record<Side, RegExp> = {
  positive:
    /^(?:base_|text_|optional_)?(?:positive|pos)(?:_?(?:prompt|text|cond|conditioning|text_conditioning|[gl]))?$|^cond1$/i,
  negative:
    /^(?:base_|text_|optional_)?(?:negative|neg)(?:_?(?:prompt|text|cond|conditioning|text_conditioning|[gl]))?$|^n_prompt$/i,
};
/** Inputs that carry both sides at once. */
export const BUNDLE_INPUTS =
  /^(?:guider|text_embeds|hyvid_embeds|sdxl_tuple|context|base_ctx|\w*pipe)$/;

const ENCODER_INPUTS =
  /^(?:text|prompt|user_prompt|populated_text|(?:text|prompt)_[gl]|t5xxl|clip_[gl]|llama|bert|mt5xl|qwen\w{0,12}|tags)$/;
const CONDITIONING_INPUTS =
  /^(?:(?:base_|guide_)?cond(?:itioning)?(?:_?(?:\d+|[a-z]|to|from|new))?|item\d*|collection)$/i;
const STRING_INPUTS = [
  'populated_text',
  'text',
  'string',
  'value',
  'prompt',
  'user_prompt',
  'custom_prompt',
  'text_input',
  'source',
  'anything',
  'str',
  'input',
];
const PART_INPUTS =
  /^(?:(?:string|text|prompt|part|str|input)_?(?:[a-z]|\d+)|string_(?:left|right))$/i;
const ANY_TEXT_INPUTS = /text|string|prompt|^(?:part|source|anything)/i;
/** Nodes that are known to hand on their text unchanged. */
const VERBATIM =
  /^(?:primitive|string$)|literal|constant|multiline|text.?box|show|display|wildcard(?:processor|encode)|^(?:easy |cr |ttn |simple ?|df_|jw)?(?:positive|negative|text|string|prompt(?: text)?)$/i;

/** Finds the text behind a sampler by walking back along its links. */
export class GraphText {
  private readonly strings = {
    positive: new Map<GraphNode, string | undefined>(),
    negative: new Map<GraphNode, string | undefined>(),
  };
  /** The nodes whose text was read, which is therefore not a setting as well. */
  readonly textNodes = new Set<GraphNode>();

  private readonly viewers: GraphNode[];

  constructor(private readonly graph: NodeGraph) {
    this.viewers = graph.nodes.filter(({ shown }) => shown !== undefined);
  }

  /** The distinct texts that condition a node, or none if that side is not wired. */
  prompts(start: GraphNode, startSide: Side): string[] {
    const texts = new Set<string>();
    const seen = { positive: new Set<GraphNode>(), negative: new Set<GraphNode>() };
    const visit = (node: GraphNode, side: Side, bothSides: boolean): void => {
      if (seen[side].has(node)) return;
      seen[side].add(node);
      if (/ZeroOut/i.test(node.type)) {
        texts.add('');
        return;
      }
      for (const name of this.promptInputs(node, side, bothSides)) {
        const { literal, source } = this.graph.follow(node, name);
        if (typeof literal === 'string' || (source && this.takesText(node, name, source))) {
          const text = this.text(node, name, side);
          if (text !== undefined) texts.add(text.trim());
        } else if (source) {
          const isBundle = BUNDLE_INPUTS.test(name);
          visit(source.node, isBundle ? side : this.sideOf(node, source, side), isBundle);
        }
      }
    };
    visit(start, startSide, true);
    return [...texts];
  }

  private promptInputs(node: GraphNode, side: Side, bothSides: boolean): string[] {
    const names = this.graph.inputNames(node);
    const matching = (pattern: RegExp): string[] => names.filter((name) => pattern.test(name));
    const sided = matching(SIDE_INPUTS[side]);
    if (sided.length > 0) return sided;
    // An unlabelled prompt on a node that stands for both sides is the positive one.
    const unlabelled =
      bothSides && side === 'negative'
        ? []
        : [...matching(CONDITIONING_INPUTS), ...matching(ENCODER_INPUTS)];
    if (unlabelled.length > 0) return unlabelled;
    const bundles = matching(BUNDLE_INPUTS);
    // Some encoders, and the nodes that pass one conditioning on, name it for the other side.
    return bundles.length > 0 || bothSides ? bundles : matching(SIDE_INPUTS[opposite(side)]);
  }

  /** `positive` is a conditioning on a sampler, but a string on a loader that encodes it too. */
  private takesText(node: GraphNode, name: string, { node: source }: Source): boolean {
    if (BUNDLE_INPUTS.test(name) || CONDITIONING_INPUTS.test(name)) return false;
    if (ENCODER_INPUTS.test(name) || /prompt$|text$|^text_/.test(name)) return true;
    if ('ckpt_name' in node.inputs || 'base_ckpt_name' in node.inputs) return true;
    const conditions = this.graph
      .inputNames(source)
      .some((input) => CONDITIONING_INPUTS.test(input));
    return VERBATIM.test(source.type) && !conditions;
  }

  /** A node that passes both sides on always puts the positive in the lower output slot. */
  private sideOf(consumer: GraphNode, source: Source, side: Side): Side {
    const twinName = this.graph
      .inputNames(consumer)
      .find((name) => SIDE_INPUTS[opposite(side)].test(name));
    const twin = twinName === undefined ? undefined : this.graph.follow(consumer, twinName).source;
    if (twin?.node === source.node && twin.slot !== source.slot) {
      return source.slot < twin.slot ? 'positive' : 'negative';
    }
    const passesBoth = 'positive' in source.node.inputs && 'negative' in source.node.inputs;
    return passesBoth && source.slot === 0 ? 'positive' : side;
  }

  private text(node: GraphNode, name: string, side: Side): string | undefined {
    // One character more than can be stored, so that the cut is noticed and reported.
    const text = this.wholeText(node, name, side)?.slice(0, LIMITS.promptCharacters + 1);
    this.graph.budget.spend((text?.length ?? 0) / 32);
    return text;
  }

  private wholeText(node: GraphNode, name: string, side: Side): string | undefined {
    const { literal, source } = this.graph.follow(node, name);
    if (!source) return typeof literal === 'number' ? String(literal) : textOf(literal);
    const shown = this.shownText(source);
    if (shown !== undefined) {
      for (const maker of this.graph.upstream(source.node, ANY_TEXT_INPUTS)) {
        this.textNodes.add(maker);
      }
      return shown;
    }
    const known = this.strings[side];
    if (!known.has(source.node)) {
      // Entered first, so that a cycle ends here.
      known.set(source.node, undefined);
      this.textNodes.add(source.node);
      known.set(source.node, this.output(source.node, side));
    }
    return known.get(source.node);
  }

  /** What a viewer saw of an output is its text, whatever caption or wildcard made it. */
  private shownText({ node, slot }: Source): string | undefined {
    const watches = (viewer: GraphNode): boolean =>
      this.graph.inputNames(viewer).some((name) => {
        const { source } = this.graph.follow(viewer, name);
        return source?.node === node && source.slot === slot;
      });
    return node.shown ?? this.viewers.find(watches)?.shown;
  }

  private output(node: GraphNode, side: Side): string | undefined {
    const names = this.graph.inputNames(node);
    const text = (name: string): string | undefined => this.text(node, name, side);

    const parts = names.filter((name) => PART_INPUTS.test(name));
    const joins = /concat|join|combine|merge/i.test(node.type) || text('action') === 'append';
    if (joins && parts.length > 0) {
      const tagSeparator = text('tidy_tags') === 'yes' ? ', ' : '';
      const delimiter = (text('delimiter') ?? text('separator') ?? tagSeparator).replace(
        /^\\n$/,
        '\n',
      );
      this.graph.budget.spend((parts.length * delimiter.length) / 32);
      const texts = parts.sort(byNumber).map((part) => text(part) ?? '');
      const cleaned =
        text('clean_whitespace') === 'true' ? texts.map((part) => part.trim()) : texts;
      // ComfyUI's own node keeps the delimiter beside an empty part; the custom ones drop it.
      return (node.type === 'StringConcatenate' ? cleaned : cleaned.filter(Boolean)).join(
        delimiter,
      );
    }
    const result = replaced(node.type, text);
    if (result !== undefined) return result;

    const name =
      names.find((candidate) => SIDE_INPUTS[side].test(candidate)) ??
      STRING_INPUTS.flatMap((wanted) =>
        names.filter((candidate) => candidate.toLowerCase() === wanted),
      )[0] ??
      (names.length === 1 && VERBATIM.test(node.type) ? names[0] : undefined);
    // The text that goes into a node that describes a picture is an instruction, not the prompt.
    const describes = 'image' in node.inputs || 'images' in node.inputs;
    const found = name === undefined || describes ? undefined : text(name);
    if (found === undefined) {
      this.graph.warn(node, 'makes text while the graph runs, and the file does not record it');
    } else if (!VERBATIM.test(node.type)) {
      this.graph.warn(node, 'may have changed the text; the prompt is what went into it');
    }
    return found;
  }
}

function opposite(side: Side): Side {
  return side === 'positive' ? 'negative' : 'positive';
}

function byNumber(one: string, other: string): number {
  return one.length - other.length || (one < other ? -1 : 1);
}

export function isPromptInput(name: string): boolean {
  return [ENCODER_INPUTS, SIDE_INPUTS.positive, SIDE_INPUTS.negative].some((names) =>
    names.test(name),
  );
}
