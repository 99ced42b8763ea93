import type { Partition } from './partition.js';
import { mayBeInstruction } from './prompt-words.js';
import { rarity } from './rarity.js';
import type { Entry } from './timeline.js';
import { traitOf, TRAITS } from './traits.js';

/** How many of the works last worked on a follow-up may belong to. */
const MAX_OPEN_WORKS = 48;
const FOLLOWS_DIRECTLY = 1.2;
const IS_BEING_EDITED = 1;
const AGAINST_OTHER_SHAPE = 2;
/** A work that goes on with descriptions is seldom the one that instructions are given to. */
const AGAINST_LATER_DESCRIPTION = 1.5;
const WORD_WEIGHT = 1;
/** An edit is compared with one picture, whose settings it keeps more surely than a work's. */
const TRAIT_WEIGHT = 2.5;
const SHAPE_TOLERANCE = 0.05;

interface OpenWork {
  latest: Entry;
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
    // Nothing else is about the same thing, so it is no name that other prompts go on with.
    if (entries.length === 1 && mayBeInstruction(first.phrases)) first.describes = false;
    const describedUntil = entries.findLast(({ describes }) => describes)?.position;
    works.set(first.position, { latest: first, terms: new Set(), describedUntil });
  }

  let open: OpenWork[] = [];
  let sittingStart = 0;
  for (const entry of partition.timeline) {
    if (entry.followsPause) sittingStart = entry.position;
    const begun = works.get(entry.position);
    if (begun && begun.describedUntil === undefined) {
      // Without words, nothing could tie a picture to the work of another day.
      const since = entry.terms.size > 0 ? 0 : sittingStart;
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

/** Of equals, the first wins. */
function likeliest(entry: Entry, candidates: readonly OpenWork[]): OpenWork | undefined {
  const scored = candidates.map((work) => ({ work, score: continuity(entry, work) }));
  // What few of the candidates have in common with it says more than what all have.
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

function continuity(entry: Entry, { latest, describedUntil = 0 }: OpenWork): number {
  const isDirect = latest.position === entry.position - 1 && !entry.followsPause;
  return (
    (isDirect ? FOLLOWS_DIRECTLY : 0) +
    (latest.describes ? 0 : IS_BEING_EDITED) -
    (hasSameShape(entry, latest) ? 0 : AGAINST_OTHER_SHAPE) -
    (describedUntil > entry.position ? AGAINST_LATER_DESCRIPTION : 0)
  );
}

function hasSameShape(...entries: [Entry, Entry]): boolean {
  const [a, b] = entries.map(({ picture }) => picture.dimensions);
  if (!a || !b) return true;
  return Math.abs(Math.log((a.width * b.height) / (a.height * b.width))) <= SHAPE_TOLERANCE;
}
