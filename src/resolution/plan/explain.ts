// The sentence that says how a reference was read.
import type { Filter, Order } from '../parse/filters.js';
import { describePeriod, type Clock } from '../parse/periods.js';
import type { Position, Query } from '../parse/query.js';
import { wordsOf, type QueryWord } from '../text/pattern.js';
import type { NearMiss } from '../text/score.js';
import { isSpacedWord } from '../text/tokens.js';
import type { Criteria, Interpretation } from './interpret.js';

const MAX_WORDS_NAMED = 12;
const FIELD_NAMES: Partial<Record<string, string>> = {
  loraWeight: 'LoRA weight',
  aspect: 'aspect ratio',
  pixels: 'resolution',
};

const fieldName = (field: string): string =>
  FIELD_NAMES[field] ?? field.replace(/^\./, '').replaceAll('_', ' ');
const steps = (count: number): string => `${count} ${count === 1 ? 'step' : 'steps'}`;
const quoted = (words: string[]): string =>
  words
    .slice(0, MAX_WORDS_NAMED)
    .map((word) => `'${word}'`)
    .join(', ') + (words.length > MAX_WORDS_NAMED ? ' and more' : '');
const texts = (words: QueryWord[]): string[] => [...new Set(words.map(({ text }) => text))];

export const explainRange = ({ from, to }: { from?: number; to?: number }): string =>
  `Looked only ${to === undefined ? `from iteration ${from ?? 0} on` : `up to iteration ${to}`}.`;

export function explainPosition(position: Position, { history, unapplied }: Query): string {
  const hops = (history?.hops ?? []).map(({ steps: count, byParents }) =>
    byParents
      ? `the ${count < 0 ? 'parent' : 'child'} of `.repeat(Math.abs(count))
      : `${steps(Math.abs(count))} ${count < 0 ? 'before' : 'after'} `,
  );
  const passedOver = unapplied.length > 0 ? `; passed over ${quoted(texts(unapplied))}` : '';
  return `Read as ${hops.join('')}${nameOf(position)}${passedOver}.`;
}

function nameOf(position: Position): string {
  switch (position.kind) {
    case 'index':
      return position.version
        ? `index ${position.index}, counted from 0; counted from 1 it would be the one before`
        : `index ${position.index}`;
    case 'latest':
      return position.back === 0
        ? 'the latest iteration'
        : `${steps(position.back)} before the latest`;
    case 'label':
      return `the label '${position.label}'`;
    case 'previous':
      return 'the parent of the current iteration';
    default:
      return `the ${position.kind} iteration`;
  }
}

export function explainInterpretation(
  interpretation: Interpretation,
  nearMisses: NearMiss[],
  clock: Clock,
): string {
  const { history, order, passedOver, sides = [interpretation] } = interpretation;
  const own = sides.map((side) => criteriaOf(side, clock)).join(', or ');
  const subject = history
    ? [eventOf(history, clock), own].filter(Boolean).join(', ')
    : [orderOf(order, interpretation.isEdit ? 'edit' : 'iteration'), own]
        .filter(Boolean)
        .join(order ? ', among those ' : ' ');
  return `${[
    `Read as ${subject}`,
    ...(interpretation.instruction
      ? [`took the edit that speaks of ${quoted(texts(interpretation.instruction.flat()))}`]
      : []),
    ...nearMisses.map(({ typed, found }) => `took '${typed}' for '${found}'`),
    ...(passedOver.length > 0 ? [`passed over ${quoted([...new Set(passedOver)])}`] : []),
  ].join('; ')}.`;
}

function orderOf(order: Order | undefined, noun: string): string {
  if (!order) return `an ${noun}`;
  if (order.by !== 'index')
    return `the ${noun} with the ${order.from} ${fieldName(order.by)}${order.skip ? ` but ${order.skip}` : ''}`;
  const counted = order.inBatches ? 'batch' : noun;
  return order.skip === 0
    ? `the ${order.from} ${counted}`
    : `the ${counted} that is ${steps(order.skip)} from the ${order.from}`;
}

function eventOf(history: NonNullable<Interpretation['history']>, clock: Clock): string {
  const { event, steps: count, anchor, field, direction, byAge } = history;
  const what = criteriaOf(anchor, clock);
  const verb = direction ? `went ${direction === 'raise' ? 'up' : 'down'}` : 'changed';
  const change = field
    ? `the ${fieldName(field)} ${verb}`
    : `${what.replace(/^with /, '')} ${event === 'altered' || event === 'revised' ? verb : event}`;
  const moment = event === 'last' ? `the iteration ${what}` : `the step where ${change}`;
  if (count === 0) return moment;
  return count === -1 && !byAge
    ? `the parent of ${moment}`
    : `${steps(Math.abs(count))} ${count < 0 ? 'before' : 'after'} ${moment}`;
}

function criteriaOf({ pattern, filters }: Criteria, clock: Clock): string {
  const [words, passage] = [texts(wordsOf(pattern)), pattern.passages[0]?.tokens];
  const isLiteral = pattern.wordSets.length === 0 && passage;
  const spaced = passage?.map((token, at) =>
    isSpacedWord(token) && isSpacedWord(passage[at - 1] ?? '') ? ` ${token}` : token,
  );
  return [
    ...(isLiteral ? [`with the text '${spaced?.join('').slice(0, 80) ?? ''}'`] : []),
    ...(words.length > 0 ? [`with ${quoted(words)}`] : []),
    ...pattern.unwanted.map((group) => `without '${texts(group).join(' ')}'`),
    ...filtersOf(filters, clock),
  ].join(', ');
}

const filtersOf = (filters: Filter[], clock: Clock): string[] =>
  filters.map((filter) => (filter.negated ? 'not ' : '') + filterOf(filter, clock));

function filterOf(filter: Filter, clock: Clock): string {
  switch (filter.kind) {
    case 'number':
      if (filter.field === 'rating' && filter.comparison === '=' && +filter.value <= 0)
        return filter.value === '0' ? 'unrated' : 'rejected';
      return `with ${fieldName(filter.field)} ${filter.comparison === '=' ? '' : `${filter.comparison} `}${filter.value}`;
    case 'name':
      return filter.value ? `with the ${filter.field} '${filter.value}'` : `with a ${filter.field}`;
    case 'words':
      return `with '${filter.value}' in its ${filter.field === 'note' ? 'note' : 'negative prompt'}`;
    case 'any':
      return filter.groups.map((group) => filtersOf(group, clock).join(' and ')).join(' or ');
    case 'label':
      return `labelled ${quoted(filter.labels)}`.trim();
    case 'shape':
      return `${filter.shape} in shape`;
    case 'size':
      return `of size ${filter.size}`;
    case 'time':
      return `made ${filter.firstDayBy ? 'on the first day' : describePeriod(filter, clock)}`;
  }
}
