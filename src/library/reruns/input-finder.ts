import { nodeLabel } from '../../comparison/diff/format-values.js';
import { diffParameters } from '../../comparison/diff/parameter-diff.js';
import { linkGraph } from '../../comparison/diff/workflow/linked-graph.js';
import { ChangeWriter } from '../../comparison/diff/workflow/workflow-change.js';
import type { InputAddress } from '../../generators/graph/node-graph.js';
import { foldKey } from '../../generators/json-fields.js';
import { NEGATIVE_PROMPT } from '../../generators/recipe.js';
import type { Slot, StoredGraph } from '../../generators/rewriting/stored-graph.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { isJsonObject, type JsonObject, type JsonValue } from '../../platform/text/json.js';

export type Scalar = string | number | boolean;

interface Input extends InputAddress {
  value: Scalar;
  type: string;
  /** As comparisons name it: `KSampler #2 steps`. */
  label: string;
}

const MAX_TRIES = 32;
const MAX_NAMED = 6;

export const isScalar = (value: JsonValue | undefined): value is Scalar =>
  value !== undefined && typeof value !== 'object';

/** The values of nested objects, by their dotted paths. */
export function leavesOf(object: JsonObject, prefix = ''): [path: string, value: JsonValue][] {
  return Object.entries(object).flatMap(([key, value]) =>
    isJsonObject(value) ? leavesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

/** Finds the place in a graph of a setting, or of an input that is named as comparisons name it. */
export class InputFinder {
  private readonly inputs: Input[];
  private readonly reading: { settings: JsonObject; warnings: string[] };
  private readonly slice = new TimeSlice();

  constructor(private readonly graph: StoredGraph) {
    const vertices = linkGraph({ form: 'comfyui-api', nodes: graph.feeding });
    const names = new ChangeWriter([], vertices);
    this.inputs = vertices.flatMap((vertex) =>
      Object.entries(vertex.values).flatMap(([name, value]) => {
        const { id, type } = vertex.node;
        const label = `${nodeLabel(names.nameOf(vertex))} ${name}`;
        return isScalar(value) ? { id, name, value, type, label } : [];
      }),
    );
    this.reading = graph.readWith([], null);
  }

  async find(name: string): Promise<Slot> {
    await this.slice.yieldIfSpent();
    const setting = leavesOf(this.reading.settings).find(([path]) => fold(path) === fold(name));
    if (setting && isScalar(setting[1])) return this.findSetting(setting[0], setting[1]);

    const isNamed = (text: string): boolean => foldInput(text) === foldInput(name);
    const matches = [
      this.inputs.filter(({ label }) => isNamed(label)),
      this.inputs.filter((input) => isNamed(`${input.type} ${input.name}`)),
      // Where the reader found no seed, another node's `seed` is not the one that is meant.
      this.inputs.filter((input) => isNamed(input.name) && !this.isComputed(name)),
    ].find(({ length }) => length > 0);
    if (matches?.length === 1) return this.graph.slotOf(matches);
    if (matches) throw this.refusal(`Several inputs are called ${name}.`, matches);
    const reason =
      this.isComputed(name) ?? `The graph has no setting or input '${name}' that holds one value.`;
    const words = name.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
    const isLike = ({ label }: Input): boolean =>
      words.some((word) => label.toLowerCase().includes(word.replace(/s$/, '')));
    throw this.refusal(reason, this.inputs.filter(isLike));
  }

  /** Changes each input that holds the value in turn, until the reader reads just that change. */
  private async findSetting(path: string, value: Scalar): Promise<Slot> {
    const trial = anotherValue(value);
    const changesBy = (inputs: InputAddress[]): ReturnType<typeof diffParameters> =>
      diffParameters(this.reading.settings, this.graph.readWith(inputs, trial).settings);
    const isMeant = (change: { path: string; to?: unknown }): boolean =>
      fold(change.path) === fold(path) && change.to === trial;
    let refusal: PentimentoError | undefined;
    for (const inputs of this.candidates(path, value).slice(0, MAX_TRIES)) {
      await this.slice.yieldIfSpent();
      if (!changesBy(inputs).some(isMeant)) continue;
      const slot = this.graph.slotOf(inputs);
      const others = changesBy(slot.inputs).flatMap((other) => (isMeant(other) ? [] : other.path));
      if (others.length === 0) return slot;
      refusal = this.refusal(
        `The graph gives ${path} and ${others.join(', ')} one value, so neither can change alone.`,
        inputs,
      );
    }
    const parts = this.inputs.filter(
      (input) =>
        /\p{L}{2}/u.test(String(input.value)) && String(value).includes(String(input.value).trim()),
    );
    const reason = [`The ${path} has no single place in the graph.`, ...this.reading.warnings];
    throw refusal ?? this.refusal(reason.join(' '), parts);
  }

  /** Those with the setting's name come first. A prompt that several encoders hold goes to them all. */
  private candidates(path: string, value: Scalar): Input[][] {
    const isNamesake = ({ name }: Input): number => Number(fold(path).endsWith(fold(name)));
    const holders = this.inputs
      .filter((input) => String(input.value).trim() === String(value).trim())
      .sort((one, other) => isNamesake(other) - isNamesake(one));
    const isPrompt = ['prompt', NEGATIVE_PROMPT].includes(path) && value !== '';
    return [...(isPrompt ? [holders.slice(0, MAX_TRIES)] : []), ...holders.map((input) => [input])];
  }

  /** The reader's warning, if it says that the graph works this setting out as it runs. */
  private isComputed(name: string): string | undefined {
    const input = fold(name).replace(/scale$/, '');
    return this.reading.warnings.find((warning) =>
      /computes (\w+)/.exec(warning)?.[1]?.includes(input),
    );
  }

  private refusal(reason: string, likely: Input[]): PentimentoError {
    const named = likely.slice(0, MAX_NAMED).map(({ label }) => `'${label}'`);
    const advice = named.length > 0 ? ` Name an input instead, such as ${named.join(' or ')}.` : '';
    return invalid(reason + advice, {
      inputs: this.inputs.map(({ label }) => label),
    });
  }
}

/** A path has a backslash before a key's own dot. */
const fold = (name: string): string => foldKey(name).replaceAll('\\', '');
const foldInput = (name: string): string => fold(name).replaceAll('.', '');

function anotherValue(value: Scalar): Scalar {
  if (typeof value === 'boolean') return !value;
  return typeof value === 'number' ? (value === 1 ? 2 : 1) : `${value.trim()}x`;
}
