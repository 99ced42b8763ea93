import type { TextEntry } from './metadata.js';

/** Both limits are far above what any generator writes. */
const MAX_RECORD_FIELDS = 10_000;
const MAX_FIELDS = 400_000;

const TOO_MANY_FIELDS = `Text with over ${MAX_RECORD_FIELDS.toLocaleString('en')} fields in one record, or ${MAX_FIELDS.toLocaleString('en')} in all, was not read.`;

/** Drops text with too many fields, which would block the event loop while the readers scan it. */
export function withinFieldLimits(entries: TextEntry[], warnings: Set<string>): TextEntry[] {
  const readable = entries.filter(([, text]) => !hasTooManyFields(text));
  if (readable.length < entries.length) warnings.add(TOO_MANY_FIELDS);
  return readable;
}

/** Counts colons between braces, which serves for JSON, JSON in a string and `Name: value` text. */
function hasTooManyFields(text: string): boolean {
  if (text.length <= MAX_RECORD_FIELDS) return false;
  const outer: number[] = [];
  let [inRecord, inAll] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '{') {
      outer.push(inRecord);
      inRecord = 0;
    } else if (character === '}') inRecord = outer.pop() ?? inRecord;
    else if (character === ':' && (++inRecord > MAX_RECORD_FIELDS || ++inAll > MAX_FIELDS)) {
      return true;
    }
  }
  return false;
}
