import type { Partition } from './partition.js';
import { mayBeInstruction } from './prompt-words.js';
import { rarity } from './rarity.js';
import type { TimelineEntry } from './timeline.js';
import { traitOf, TRAITS } from './traits.js';

/** A follow-up is compared with this many of the most recently active works. */
const MAX_OPEN_WORKS = 48;
const ADJACENT_SCORE = 1.2;
const EDIT_CHAIN_SCORE = 1;
const OTHER_SHAPE_PENALTY = 2;
/** A work that goes on with descriptions is seldom the one that instructions are given to. */
const LATER_DESCRIPTION_PENALTY = 1.5;
const WORD_WEIGHT = 1;
/** An edit is compared with one picture, whose settings it keeps more surely than a work's. */
const TRAIT_WEIGHT = 2.5;
const SHAPE_TOLERANCE = 0.05;

interface OpenWork {
  latest: TimelineEntry;
  terms: Set<number>;
  /** The position of its last description, if it has any. */
  describedUntil?: number;
}

/**
 * Gives a work to each instruction or promptless picture whose source is not recorded: the recent
 * work whose words it refers to, and whose latest picture has its shape and settings.
 */
export function joinFollowUps(partition: Partition): void {
  const works = new Map<number, OpenWork>();
  for (const entries of partition.sets()) {
    const [first] = entries;
    // No other prompt shares its subject, so its first word is taken for a verb and not a name.
    if (entries.length === 1 && mayBeInstruction(first.phrases)) first.isDescription = false;
    const describedUntil = entries.findLast(({ isDescription }) => isDescription)?.position;
    works.set(first.position, { latest: first, terms: new Set(), describedUntil });
  }

  let open: OpenWork[] = [];
  let lastPausePosition = 0;
  for (const entry of partition.timeline) {
    if (entry.followsPause) lastPausePosition = entry.position;
    const begun = works.get(entry.position);
    if (begun && begun.describedUntil === undefined) {
      // A picture without a prompt can only join a work that was active since the last pause.
      const since = entry.terms.size > 0 ? 0 : lastPausePosition;
      const chosen = likeliest(
        entry,
        open.filter(({ latest }) => latest.position >= since && partition.canJoin(entry, latest)),
      );
      if (chosen) partition.join(entry, chosen.latest);
    }

    const work = works.get(partition.find(entry));
    if (!work) continue;
    work.latest = entry;
    for (const term of entry.terms.keys()) work.terms.add(term);
    if (open[0] !== work) {
      open = [work, ...open.filter((other) => other !== work)].slice(0, MAX_OPEN_WORKS);
    }
  }
}

/** The candidate with the best score. A tie goes to the first. */
function likeliest(entry: TimelineEntry, candidates: readonly OpenWork[]): OpenWork | undefined {
  const scored = candidates.map((work) => ({ work, score: continuity(entry, work) }));
  // A feature scores more the fewer candidates share it.
  const credit = (weight: number, hasIt: (work: OpenWork) => boolean): void => {
    const matching = scored.filter(({ work }) => hasIt(work));
    for (const one of matching) one.score += weight * rarity(matching.length, scored.length + 1);
  };
  for (const term of entry.terms.keys()) credit(WORD_WEIGHT, ({ terms }) => terms.has(term));
  for (const value of entry.traitValues) {
    const weight = TRAIT_WEIGHT * (TRAITS[traitOf(value)]?.shared ?? 0);
    credit(weight, ({ latest }) => latest.traitValues.includes(value));
  }
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.work;
}

function continuity(entry: TimelineEntry, { latest, describedUntil = 0 }: OpenWork): number {
  const isDirect = latest.position === entry.position - 1 && !entry.followsPause;
  return (
    (isDirect ? ADJACENT_SCORE : 0) +
    (latest.isDescription ? 0 : EDIT_CHAIN_SCORE) -
    (hasSameShape(entry, latest) ? 0 : OTHER_SHAPE_PENALTY) -
    (describedUntil > entry.position ? LATER_DESCRIPTION_PENALTY : 0)
  );
}

function hasSameShape(...entries: [TimelineEntry, TimelineEntry]): boolean {
  const [a, b] = entries.map(({ picture }) => picture.dimensions);
  if (!a || !b) return true;
  return Math.abs(Math.log((a.width * b.height) / (a.height * b.width))) <= SHAPE_TOLERANCE;
}
