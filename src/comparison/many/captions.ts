import type { Caption } from '../../images/drawing/captioned-sheet.js';
import { valueText } from '../../platform/text/value-text.js';
import { clipLine } from '../diff/format-values.js';
import { columnOf, followsFrom, isVarying, type Column } from '../diff/variations/column.js';
import type { ManyItemDto } from './many.dto.js';

/** How many captions a picture has until the user asks for all. */
export const BRIEF_LINES = 3;
/** What the user thought of a picture, which can be a caption too. */
export const VERDICTS = ['rating', 'note'];
const NO_VALUE = '–';
const MAX_EXCERPTS = 3;
/** At most this many characters are shown before a difference. */
const CONTEXT = 12;

export type Item = Pick<ManyItemDto, 'sessionId' | 'index' | 'values' | 'rating' | 'note'>;

export interface Table {
  varying: string[];
  items: Item[];
}

/**
 * The names of what varies. One that merely follows from earlier ones goes last, as only the first
 * few may be shown. One whose values look equal once secrets are hidden is left out.
 */
export function visiblyVarying({ varying, items }: Table): string[] {
  const [telling, others]: [Column[], Column[]] = [[], []];
  const rows = items.map(({ values }) => values);
  for (const column of varying.map((name) => columnOf(name, rows)).filter(isVarying)) {
    (followsFrom(column, telling) ? others : telling).push(column);
  }
  return [...telling, ...others].map(({ name }) => name);
}

/** What to write under one of several pictures: its index, and its value for each of `varying`. */
export function captionOf(item: Item, { varying, items }: Table, maxLength: number): Caption {
  const isOneSession = items.every(({ sessionId }) => sessionId === item.sessionId);
  const lines = varying.flatMap((name) => {
    const text = textOf(item, name);
    if (text === undefined) return [];
    const others = items.map((other) => textOf(other, name) ?? '');
    // A phrase's name lists every variant ("prompt: cat | dog"), so only the field is kept.
    const field = name.replace(/^(prompt|negativePrompt): .*/s, '$1');
    return { name: clipLine(field), text: excerpt(text, others, maxLength) };
  });
  return { heading: isOneSession ? `#${item.index}` : `${item.sessionId} #${item.index}`, lines };
}

/** Undefined for a rating or a note that the item lacks. */
function textOf({ values, rating, note }: Item, name: string): string | undefined {
  const value = values[name];
  if (value === undefined && name === 'note') return note;
  if (value === undefined && name === 'rating') return rating ? ratingText(rating) : undefined;
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return valueText(value ?? NO_VALUE);
}

function ratingText(rating: number): string {
  return rating < 0 ? 'rejected' : `${rating} of 5`;
}

/** Shortens a long text to the places where it differs from the others. */
function excerpt(text: string, others: string[], maxLength: number): string {
  if (text.length <= maxLength) return clipLine(text, maxLength);
  const partings = others.filter((other) => other !== text).map((other) => partingOf(text, other));
  const places = [...new Set(partings)].sort((a, b) => a - b).slice(-MAX_EXCERPTS);
  if (places.every((place) => place < maxLength - 2 * CONTEXT)) return clipLine(text, maxLength);
  const pieces = places.map((place, at) => {
    const piece = text.slice(place, places[at + 1]).toWellFormed();
    return clipLine(piece, Math.floor(maxLength / places.length) - 1);
  });
  return `${places[0] === 0 ? '' : '…'}${pieces.join('')}`;
}

/** The start of the word in which two texts first differ. */
function partingOf(text: string, other: string): number {
  let at = 0;
  while (at < text.length && text[at] === other[at]) at++;
  return Math.max(text.lastIndexOf(' ', at - 1) + 1, at - CONTEXT);
}
