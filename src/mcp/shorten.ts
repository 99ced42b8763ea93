import { TEXT_CHARACTERS } from './budgets.js';

/** A list or an object keeps at least this many entries, which is more than any reply has fields. */
const ENTRIES_KEPT = 32;

export const jsonLength = (value: unknown): number => JSON.stringify(value ?? null).length;

/** The reply itself if it fits a chat. Otherwise it is shortened, and `more` says where the rest is. */
export function fitText<Reply extends object>(reply: Reply, more: string): Reply {
  if (jsonLength(reply) <= TEXT_CHARACTERS) return reply;
  return { ...(shorten(reply, TEXT_CHARACTERS) as Reply), more };
}

/** How many of a page's items fit a chat whole. It is at least one, so that paging goes on. */
export function itemsThatFit(page: object, items: unknown[]): number {
  let excess = jsonLength(page) - TEXT_CHARACTERS;
  let count = items.length;
  while (excess > 0 && count > 1) excess -= jsonLength(items[--count]) + ','.length;
  return count;
}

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

/** The start of a text, with an ellipsis where it was cut. */
export function truncate(text: string, characters: number): string {
  if (text.length <= characters) return text;
  return `${text.slice(0, characters).replace(/\p{Surrogate}$/u, '')}…`;
}
