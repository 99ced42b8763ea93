import type { JsonValue } from '../../common/json.js';
import { valueText } from '../../common/value-text.js';
import { clip } from '../../diff/value-words.js';
import { isVarying } from '../../diff/variations/column.js';
import type { CaptionLine } from '../../images/captioned-sheet.js';
import type { ManyItemDto } from './many.dto.js';

export const NO_VALUE = '–';

export interface Caption {
  heading: string;
  lines: CaptionLine[];
}

type Item = Pick<ManyItemDto, 'sessionId' | 'index' | 'values'>;

/** Secrets and folders can vary and yet read the same, as they are hidden: no use in a caption. */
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
    // A phrase's name lists the other pictures' phrases too.
    name: clip(name.replace(/^(prompt|negativePrompt): .*/s, '$1')),
    text: clip(textOf(values[name] ?? null), maxLength),
  }));
  return { heading: isOneSession ? `#${index}` : `${sessionId} #${index}`, lines };
}

function textOf(value: JsonValue): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return value === null ? NO_VALUE : valueText(value);
}
