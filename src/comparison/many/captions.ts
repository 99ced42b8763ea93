import type { CaptionLine } from '../../images/drawing/captioned-sheet.js';
import type { JsonValue } from '../../platform/text/json.js';
import { valueText } from '../../platform/text/value-text.js';
import { clipLine } from '../diff/format-values.js';
import { isVarying } from '../diff/variations/column.js';
import type { ManyItemDto } from './many.dto.js';

/** How many captions a picture has until the user asks for all. */
export const BRIEF_LINES = 3;
const NO_VALUE = '–';

export interface Caption {
  heading: string;
  lines: CaptionLine[];
}

export type Item = Pick<ManyItemDto, 'sessionId' | 'index' | 'values'>;

/** Leaves out the names whose values look equal once secrets and folders are hidden. */
export function visiblyVarying({ varying, items }: { varying: string[]; items: Item[] }): string[] {
  return varying.filter((name) =>
    isVarying({ name, values: items.map(({ values }) => values[name] ?? null) }),
  );
}

/** What to write under one of several pictures: its index, and its value for all that varies. */
export function captionOf(
  { sessionId, index, values }: Item,
  { varying, items }: { varying: string[]; items: Item[] },
  maxLength: number,
): Caption {
  const isOneSession = items.every((item) => item.sessionId === sessionId);
  const lines = varying.map((name) => ({
    // A phrase's name lists every variant ("prompt: cat | dog"), so only the field is kept.
    name: clipLine(name.replace(/^(prompt|negativePrompt): .*/s, '$1')),
    text: clipLine(textOf(values[name] ?? null), maxLength),
  }));
  return { heading: isOneSession ? `#${index}` : `${sessionId} #${index}`, lines };
}

function textOf(value: JsonValue): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return value === null ? NO_VALUE : valueText(value);
}
