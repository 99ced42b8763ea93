import { type Folder, MAX_RARITY, type Profile } from './profile.js';
import type { Entry, Group } from './timeline.js';
import { compareTraits } from './traits.js';

/** A group as far as the timeline has been read. */
export interface OpenWork {
  group: Group;
  profile: Profile;
  /** The position of its last description, which may still be ahead, or -1 if it has none. */
  describedUntil: number;
  /** How many of its pictures have been read. */
  passed: number;
  latest: Entry;
  latestFollowUp?: Profile;
}

/**
 * What each sign adds to the log odds, for a description and for a follow-up (an instruction, or a
 * picture without a prompt). They were fitted to folders such as `eval/split.ts` makes.
 */
const WEIGHTS = {
  description: { base: -2.5, groups: -0.4, meaning: 9, words: 2.4, kept: 0.36, changed: -0.4 },
  followUp: { base: -0.1, groups: -0.7, meaning: 3.5, words: 1.5, kept: 0.54, changed: -0.7 },
};
const DESCRIPTION_WEIGHTS = { adjacent: 0.25, habits: 0.8, turns: -3, size: 0.35 };
const FOLLOW_UP_WEIGHTS = { adjacent: 0.5, inEdits: 0.6, goesOnLater: -1.35 };
/** Chance likenesses add up in a large folder, and would chain its works into one without these. */
const CHAINING = { perGroups: -0.6, perPictures: -2, fromPictures: 128 };
/** Without vectors, shared words stand in for shared meaning at this rate. */
const MEANING_PER_WORDS = 0.5;
/** Only so many of a group's pictures count, so that a large work does not draw in all others. */
const MAX_PICTURES = 64;

/** The log odds that a group which begins now goes on with an earlier work. */
export function oddsOf(next: OpenWork, work: OpenWork, folder: Folder): number {
  const { profile, latest: first } = next;
  const { latest, latestFollowUp } = work;
  const isFollowUp = next.describedUntil < 0;
  const others = latestFollowUp ? [work.profile, latestFollowUp] : [work.profile];
  // The root makes the first shared words count most.
  const words = Math.sqrt(Math.max(...others.map((other) => profile.sharedWords(other))));
  const meanings = others.map((other) => profile.sharedMeaning(other) ?? MEANING_PER_WORDS * words);
  const { kept, changed } = compareTraits(latest.traits, first.traits, folder.rarity);
  const adjacent = Number(
    latest.sitting === first.sitting && latest.position === first.position - 1,
  );

  const weights = isFollowUp ? WEIGHTS.followUp : WEIGHTS.description;
  const odds =
    weights.base +
    weights.groups * Math.min(Math.log(folder.size + 1), MAX_RARITY) +
    weights.meaning * Math.max(...meanings) +
    weights.words * words +
    weights.kept * kept +
    weights.changed * changed;
  if (isFollowUp) {
    return (
      odds +
      FOLLOW_UP_WEIGHTS.adjacent * adjacent +
      FOLLOW_UP_WEIGHTS.inEdits * Number(!latest.isDescription) +
      FOLLOW_UP_WEIGHTS.goesOnLater * Number(work.describedUntil > first.position)
    );
  }
  const size = Math.min(Math.max(next.group.length, work.group.length), MAX_PICTURES);
  const together = next.group.length + work.group.length;
  return (
    odds +
    CHAINING.perGroups * Math.max(0, Math.log(folder.size + 1) - MAX_RARITY) +
    CHAINING.perPictures * Math.max(0, Math.log(together / CHAINING.fromPictures)) +
    DESCRIPTION_WEIGHTS.adjacent * adjacent +
    DESCRIPTION_WEIGHTS.habits * Math.log1p(profile.sharedHabits(work.profile)) +
    DESCRIPTION_WEIGHTS.turns * Math.log(turnsOf(next.group, work)) +
    DESCRIPTION_WEIGHTS.size * Math.log(size)
  );
}

/** The parts of one work follow one another, where two works that are open together take turns. */
function turnsOf(group: Group, { group: other, passed }: OpenWork): number {
  const ahead = group.length > 1 ? other.slice(passed, passed + MAX_PICTURES) : [];
  const gaps = group
    .slice(0, MAX_PICTURES)
    .map(({ position }) => ahead.findIndex((entry) => entry.position > position));
  return new Set(gaps).size;
}
