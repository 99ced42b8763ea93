import { groupBy } from '../../../platform/collections/group-by.js';
import type { GroupablePicture } from './picture.js';
import type { Entry } from './timeline.js';

/** Disjoint sets of entries (union-find), none of which spans two sessions. */
export class Partition<Member extends GroupablePicture = GroupablePicture> {
  private readonly parents: number[];
  /** Up to date for the first entry of each set. */
  private readonly sessions: (string | undefined)[];

  constructor(readonly timeline: readonly Entry<Member>[]) {
    this.parents = timeline.map(({ position }) => position);
    this.sessions = timeline.map(({ picture }) => picture.sessionId);
  }

  /** The position of the first entry of its set. */
  private find({ position }: Entry): number {
    let at = position;
    for (let parent = this.parents[at] ?? at; parent !== at; parent = this.parents[at] ?? at) {
      at = this.parents[at] = this.parents[parent] ?? parent;
    }
    return at;
  }

  sessionOf(entry: Entry): string | undefined {
    return this.sessions[this.find(entry)];
  }

  canJoin(a: Entry, b: Entry): boolean {
    const [ofA, ofB] = [this.sessionOf(a), this.sessionOf(b)];
    return ofA === undefined || ofB === undefined || ofA === ofB;
  }

  join(a: Entry, b: Entry): void {
    const roots = [this.find(a), this.find(b)];
    const [first, second] = [Math.min(...roots), Math.max(...roots)];
    if (first === second || !this.canJoin(a, b)) return;
    this.parents[second] = first;
    this.sessions[first] ??= this.sessions[second];
  }

  /** Each joins the one before, so where sessions differ, a new entry goes with the latest. */
  joinAll(entries: readonly Entry[]): void {
    for (const [at, entry] of entries.entries()) this.join(entry, entries[at - 1] ?? entry);
  }

  /** In order of time, as are the entries of each. */
  groups(): Group<Member>[] {
    return [...groupBy(this.timeline, (entry) => this.find(entry)).values()] as Group<Member>[];
  }
}

export type Group<Member extends GroupablePicture = GroupablePicture> = [
  Entry<Member>,
  ...Entry<Member>[],
];
