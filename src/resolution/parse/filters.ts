import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { parsePeriod, type Clock, type Period } from './periods.js';

/** The settings that are indexed as they stand, each with the keys of `parameters` that hold it. */
export const NUMBER_SETTINGS = {
  steps: ['steps', 'num_inference_steps'],
  cfg: ['cfgScale', 'cfg', 'cfg_scale', 'guidance', 'guidanceScale', 'guidance_scale'],
};
export const NAME_SETTINGS = { model: ['model'], sampler: ['sampler'], scheduler: ['scheduler'] };

/** Any other setting, flag or piece of metadata, by its name after a dot: `.denoise`. */
export type ParameterField = `.${string}`;
export type NumberField =
  | keyof typeof NUMBER_SETTINGS
  | 'seed'
  | 'loraWeight'
  | 'rating'
  | 'aspect'
  | 'pixels'
  | ParameterField;
export type NameField = keyof typeof NAME_SETTINGS | 'lora' | 'operation' | 'file' | 'label';
/** The names that are few enough to list. A word that fits several kinds is taken for the first. */
export const LISTED_NAMES = [
  ...new Set(['model', 'lora', ...Object.keys(NAME_SETTINGS), 'operation']),
] as Exclude<NameField, 'label'>[];

export type Comparison = '=' | '>' | '>=' | '<' | '<=';

export type Filter = (
  | { kind: 'number'; field: NumberField; comparison: Comparison; value: string }
  /** An empty value fits any name. `whole: 'ifUsed'` takes a part only if no name is the whole. */
  | { kind: 'name'; field: Exclude<NameField, 'label'>; value: string; whole?: true | 'ifUsed' }
  /** Words of the note, or of the negative prompt. An empty value fits any note. */
  | { kind: 'words'; field: 'note' | 'negative'; value: string }
  /** An empty list fits any label. */
  | { kind: 'label'; labels: string[] }
  /** All the filters of one of the groups. */
  | { kind: 'any'; groups: Filter[][] }
  /** `wide`, `tall`, `square`, or a ratio such as `16:9`. */
  | { kind: 'shape'; shape: string }
  /** Such as `832x1216`, or either side alone. */
  | { kind: 'size'; size: string }
  /** With `firstDayBy`, the day of the first iteration, as that clock tells days. */
  | ({ kind: 'time'; firstDayBy?: Clock } & Period)
) & { negated?: boolean };

/** Which of several matches is meant. An `open` count takes any from there on: "but earlier". */
export type Order = (
  | { by: 'index'; from: 'oldest' | 'newest'; skip: number; open: boolean; inBatches?: boolean }
  | { by: NumberField; from: 'highest' | 'lowest'; skip?: number }
) & {
  /** Whether its words cannot be a prompt's, as those of "last supper" and "high resolution" can. */
  sure: boolean;
};

interface FilterSyntax {
  /** Ends the sentence "It takes …". */
  takes: string;
  parse(value: string, clock: Clock): Filter | undefined;
}

export const SHAPES = ['wide', 'tall', 'square'] as const;
export const RATIO = /^[1-9]\d?:[1-9]\d?$/;

const numberFilter = (field: NumberField): FilterSyntax => ({
  takes: 'a number, which may follow >, <, >= or <=',
  parse: (text) => {
    const [, comparison = '=', value] = /^([<>]=?|=)?(-?\d{1,20}(?:\.\d{1,20})?)$/.exec(text) ?? [];
    return value
      ? { kind: 'number', field, comparison: comparison as Comparison, value }
      : undefined;
  },
});

const nameFilter = (field: Exclude<NameField, 'label'>): FilterSyntax => ({
  takes: 'a name, or a part of one',
  parse: (value) => (/[\p{L}\p{N}]/u.test(value) ? { kind: 'name', field, value } : undefined),
});

const wordsFilter = (field: 'note' | 'negative'): FilterSyntax => ({
  takes: 'one or more words',
  parse: (value) => (/[\p{L}\p{N}]/u.test(value) ? { kind: 'words', field, value } : undefined),
});

const dayFilter = (side: 'on' | 'before' | 'after'): FilterSyntax => ({
  takes:
    'a day such as 2026-03-14 or yesterday, a week such as 2026-W10, a month such as 2026-03, or an ISO 8601 time',
  parse: (text, clock) => {
    const period = parsePeriod(text, clock);
    return period && timeFilter(period, side);
  },
});

/** The filters that are typed as `name:value`, or given to a search as parameters. */
export const FILTER_SYNTAX = {
  seed: numberFilter('seed'),
  steps: numberFilter('steps'),
  cfg: numberFilter('cfg'),
  rating: numberFilter('rating'),
  model: nameFilter('model'),
  lora: nameFilter('lora'),
  sampler: nameFilter('sampler'),
  file: nameFilter('file'),
  note: wordsFilter('note'),
  negative: wordsFilter('negative'),
  label: {
    takes: 'a label',
    parse: (label) => ({
      kind: 'label',
      labels: [label.replace(/^@/, '').toLowerCase().normalize()],
    }),
  },
  shape: {
    takes: 'wide, tall, square or a ratio such as 16:9',
    parse: (text) => {
      const shape = text.toLowerCase();
      const isKnown = SHAPES.some((known) => known === shape) || RATIO.test(shape);
      return isKnown ? { kind: 'shape', shape } : undefined;
    },
  },
  size: {
    takes: 'a width and a height, such as 832x1216',
    parse: (text) => {
      const [, width, height] = /^(\d{1,6})[x×](\d{1,6})$/i.exec(text) ?? [];
      return width && height ? { kind: 'size', size: `${+width}x${+height}` } : undefined;
    },
  },
  on: dayFilter('on'),
  before: dayFilter('before'),
  after: dayFilter('after'),
} satisfies Record<string, FilterSyntax>;

export type FilterName = keyof typeof FILTER_SYNTAX;

export function parseFilter(name: FilterName, value: string, clock: Clock): Filter {
  const syntax: FilterSyntax = FILTER_SYNTAX[name];
  const filter = syntax.parse(value.trim(), clock);
  if (filter) return filter;
  throw new PentimentoError(
    'VALIDATION_FAILED',
    `The filter '${name}' takes ${syntax.takes}, and '${value.slice(0, 80)}' is not that.`,
  );
}

/** A number may be compared. Any other value must be the whole, in any case. */
export function parameterFilter(field: ParameterField, value: string, clock: Clock): Filter {
  return (
    numberFilter(field).parse(value, clock) ?? { kind: 'number', field, comparison: '=', value }
  );
}

export const ratingFilter = (comparison: Comparison, rating: number): Filter => ({
  kind: 'number',
  field: 'rating',
  comparison,
  value: String(rating),
});

export function timeFilter(period: Period, side: 'on' | 'before' | 'after' | 'since'): Filter {
  const [from, to] = [period.at ?? period.from, period.at ?? period.to];
  const sides = { on: period, before: { to: from }, after: { from: to }, since: { from } };
  return { kind: 'time', ...sides[side] };
}
