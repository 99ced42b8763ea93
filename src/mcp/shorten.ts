import { truncate } from './truncate.js';

/** A list or an object loses no entry unless it has more than this. A reply's own have fewer. */
const ENTRIES_KEPT = 32;

export const jsonLength = (value: unknown): number => JSON.stringify(value ?? null).length;

/**
 * A value of the same shape whose JSON fits in `room` characters. Its short parts stay whole, and
 * the long ones share what is left.
 */
export function shorten(value: unknown, room: number): unknown {
  if (jsonLength(value) <= room) return value;
  if (typeof value === 'string') return shortenText(value, room);
  if (typeof value !== 'object' || value === null) return value;

  const isList = Array.isArray(value);
  const entries = Object.entries(value).filter(([, part]) => isList || part !== undefined);
  const frameOf = (key: string): number => (isList ? 1 : jsonLength(key) + 2);
  let left = room - '{}'.length;
  const lengths = entries.map(([key, part]) => frameOf(key) + jsonLength(part));
  const share = Math.floor(Math.max(fairShare(lengths, left), left / ENTRIES_KEPT));

  const kept: [string, unknown][] = [];
  for (const [key, part] of entries) {
    const shortened = shorten(part, share - frameOf(key));
    left -= frameOf(key) + jsonLength(shortened);
    if (left < 0) break;
    kept.push([key, shortened]);
  }
  return isList ? kept.map(([, part]) => part) : Object.fromEntries(kept);
}

/** The most that any one of the lengths may take, if together they are to fit. */
function fairShare(lengths: number[], room: number): number {
  for (const [done, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = room / (lengths.length - done);
    if (length > share) return share;
    room -= length;
  }
  return Infinity;
}

function shortenText(text: string, room: number): string {
  let kept = text;
  // In JSON a character takes one to six, so the first guess can be too long.
  while (kept.length > 1 && jsonLength(kept) > room) {
    const characters = Math.floor((kept.length * room) / jsonLength(kept)) - 3;
    kept = truncate(text, Math.max(characters, 0));
  }
  return kept;
}
