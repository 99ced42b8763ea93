import { RATINGS } from '../../generators/provenance.js';
import type { Comparison, Filter } from '../parse/filters.js';
import { type Clock, type Period, periodAgo } from '../parse/periods.js';
import { isInName, partsOfName } from '../text/names.js';
import { stemsOf } from '../text/stems.js';
import { fold } from '../text/tokens.js';
import type { Corpus, Entry } from './corpus.js';
import {
  compareNumbers,
  isNumber,
  type Name,
  nameText,
  numberText,
  settingTerm,
  valuesIn,
} from './settings.js';

/** A filter, in the terms of one corpus: `model:flux` becomes the models that have "flux" in their name. */
export type Condition = (
  | { kind: 'setting'; terms: Set<string> }
  | { kind: 'label'; labels: string[] }
  /** Each part starts a word of the file's name. */
  | { kind: 'file'; parts: readonly string[] }
  /** All of the stems, or with `isAny` one of them. */
  | { kind: 'note' | 'negative'; stems: readonly string[]; isAny?: boolean }
  | { kind: 'rating'; ratings: number[] }
  | { kind: 'any'; groups: Condition[][] }
  | { kind: 'seed'; comparison: Comparison; value: string }
  | ({ kind: 'time' } & Period)
) & { negated?: boolean };

/** Sizes are multiples of 8 or 64, so a picture has its nominal shape only nearly. */
const SHAPE_TOLERANCE = 0.04;

export async function conditionsOf(filters: Filter[], corpus: Corpus): Promise<Condition[]> {
  const conditions = [];
  for (const filter of filters) conditions.push(await conditionOf(filter, corpus));
  return conditions;
}

async function conditionOf(filter: Filter, corpus: Corpus): Promise<Condition> {
  const { negated } = filter;
  const oneOf = (field: Name['field'], values: string[]): Condition => {
    const terms = new Set(values.map((value) => settingTerm(field, value)));
    return { kind: 'setting', terms, negated };
  };
  const inUse = async (field: Name['field'], fits: (own: string) => boolean): Promise<Condition> =>
    oneOf(field, (await corpus.valuesOf(field)).filter(fits));

  switch (filter.kind) {
    case 'time':
      return { ...filter, ...(filter.firstDayBy && (await firstDay(corpus, filter.firstDayBy))) };
    case 'label':
      return filter;
    case 'any': {
      const groups = filter.groups.map((group) => conditionsOf(group, corpus));
      return { kind: 'any', groups: await Promise.all(groups), negated };
    }
    case 'words':
      return { kind: filter.field, stems: stemsOf(filter.value), negated };
    case 'size':
      return inUse('size', (size) => [size, ...size.split('x')].includes(filter.size));
    case 'shape':
      return inUse('aspect', (aspect) => hasShape(Number(aspect), filter.shape));
    case 'number': {
      const [{ field, comparison }, value] = [filter, numberText(filter.value)];
      if (field === 'seed' && isNumber(value)) return { kind: 'seed', comparison, value, negated };
      if (field === 'rating') {
        const ratings = RATINGS.filter((rating) => compares(String(rating), comparison, value));
        return { kind: 'rating', ratings, negated };
      }
      if (comparison === '=') return oneOf(field, [value]);
      return inUse(field, (own) => compares(own, comparison, value));
    }
    case 'name': {
      const { field, value, whole } = filter;
      if (field === 'file') return { kind: 'file', parts: partsOfName(value), negated };
      const names = await corpus.valuesOf(field);
      const same = whole ? names.filter((own) => fold(own) === fold(nameText(value))) : [];
      const isWhole = whole === true || same.length > 0;
      return oneOf(field, isWhole ? same : names.filter((own) => isInName(value, own)));
    }
  }
}

async function firstDay(corpus: Corpus, clock: Clock): Promise<Period> {
  for await (const [first] of corpus.candidates({ all: [] }, [], 'oldest')) {
    if (first) return periodAgo('day', 0, { ...clock, now: first.timestamp });
  }
  return {};
}

export function meets(entry: Entry, condition: Condition): boolean {
  return has(entry, condition) !== (condition.negated ?? false);
}

function has(entry: Entry, condition: Condition): boolean {
  const { settings, timestamp, rating, note } = entry;
  switch (condition.kind) {
    case 'any':
      return condition.groups.some((group) => group.every((own) => meets(entry, own)));
    case 'rating':
      return condition.ratings.includes(rating);
    case 'note': {
      const test = condition.isAny ? 'some' : 'every';
      return note !== null && condition.stems[test]((stem) => stemsOf(note).includes(stem));
    }
    case 'negative':
      return condition.stems.every((stem) =>
        settings.includes(settingTerm('negative', nameText(stem))),
      );
    case 'setting':
      return settings.some((term) => condition.terms.has(term));
    case 'label':
      return valuesIn(settings, 'label').some(
        (label) => condition.labels.length === 0 || condition.labels.includes(label),
      );
    case 'file':
      return condition.parts.every((part) =>
        valuesIn(settings, 'file').some((word) => word.startsWith(part)),
      );
    case 'seed':
      return valuesIn(settings, 'seed').some((seed) =>
        compares(seed, condition.comparison, condition.value),
      );
    case 'time':
      return isDuring(timestamp, condition);
  }
}

export function isDuring(time: Date, { from, to }: Period): boolean {
  return !(from && time < from) && !(to && time >= to);
}

function compares(value: string, comparison: Comparison, bound: string): boolean {
  const order = compareNumbers(value, bound);
  return comparison.includes(order < 0 ? '<' : order > 0 ? '>' : '=') && !Number.isNaN(order);
}

function hasShape(aspect: number, shape: string): boolean {
  const [width = 1, height = 1] = shape.includes(':') ? shape.split(':').map(Number) : [];
  const edge = (side: number): number =>
    Number(((width / height) * (1 + side * SHAPE_TOLERANCE)).toFixed(2));
  const [isNarrower, isWider] = [aspect < edge(-1), aspect > edge(1)];
  return shape === 'wide' ? isWider : shape === 'tall' ? isNarrower : !isNarrower && !isWider;
}
