// Disjoint sets of entries (union-find), none of which spans two sessions.
import { groupBy } from '../../../platform/collections/group-by.js';
import type { Entry, Group } from './timeline.js';

function firstOf(entry: Entry): Entry {
  let first = entry;
  while (first.joinedTo) first = first.joinedTo;
  if (first !== entry) entry.joinedTo = first;
  return first;
}

export function canJoin(a: Entry, b: Entry): boolean {
  const [ofA, ofB] = [firstOf(a).sessionId, firstOf(b).sessionId];
  return ofA === undefined || ofB === undefined || ofA === ofB;
}

export function join(a: Entry, b: Entry): void {
  let [first, second] = [firstOf(a), firstOf(b)];
  if (first === second || !canJoin(a, b)) return;
  if (first.position > second.position) [first, second] = [second, first];
  second.joinedTo = first;
  first.sessionId ??= second.sessionId;
}

/** Each joins the one before, so where sessions differ, a new entry goes with the latest. */
export function joinAll(entries: Entry[]): void {
  for (const [at, entry] of entries.entries()) join(entry, entries[at - 1] ?? entry);
}

/** In order of time, as are the entries of each. */
export function groupsOf(timeline: Entry[]): Group[] {
  return [...groupBy(timeline, firstOf).values()] as Group[];
}
