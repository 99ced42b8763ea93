import { groupBy } from '../../../platform/collections/group-by.js';
import { affinity } from './affinity.js';
import type { Partition } from './partition.js';
import { profilesOf, type Profile } from './profile.js';
import { MAX_RARITY, rarity } from './rarity.js';
import { SEED, traitOf } from './traits.js';

const THRESHOLD = 4.5;
/**
 * The score above the threshold that each round requires. The surest joins go first, and refine the
 * profiles for the rest.
 */
const MARGINS = [4.5, 3, 2, 1, 0, 0, 0];
/** The fewer groups there are, the likelier any two of them are to be one work. */
const FEW_GROUPS_BONUS = 0.7;
/** A group is compared only with the latest few that share one of its main terms or a seed. */
const GROUPS_PER_KEY = 4;
const MAIN_TERM_WEIGHT = 0.06;

/** Joins the groups that describe the same thing. In each round, each joins its best match. */
export function joinBySubject(partition: Partition): void {
  joinEqualPrompts(partition);
  let matches: Match[] | undefined;
  for (const margin of MARGINS) {
    matches ??= bestMatches(partition);
    const joined = matches.filter(
      ({ score, a, b }) =>
        score >= THRESHOLD + margin && partition.join(a.entries[0], b.entries[0]),
    );
    if (joined.length > 0) matches = undefined;
  }
}

interface Match {
  a: Profile;
  b: Profile;
  score: number;
}

function joinEqualPrompts(partition: Partition): void {
  const descriptions = partition.timeline.filter(({ isDescription }) => isDescription);
  for (const entries of groupBy(descriptions, ({ picture }) => picture.prompt).values()) {
    partition.joinAll(entries);
  }
}

/** Best first. */
function bestMatches(partition: Partition): Match[] {
  const groups = partition
    .sets()
    .filter((entries) => entries.some(({ isDescription }) => isDescription));
  const prior = FEW_GROUPS_BONUS * (MAX_RARITY - rarity(1, groups.length));
  const best = new Map<Profile, Match>();
  for (const [a, b] of candidatePairs(profilesOf(groups))) {
    if (!partition.canJoin(a.entries[0], b.entries[0])) continue;
    const match = { a, b, score: affinity(a, b, prior) };
    for (const profile of [a, b]) {
      if (match.score > (best.get(profile)?.score ?? 0)) best.set(profile, match);
    }
  }
  return [...new Set(best.values())].sort((one, other) => other.score - one.score);
}

function* candidatePairs(profiles: readonly Profile[]): Generator<[Profile, Profile]> {
  const latest = new Map<number, Profile[]>();
  for (const profile of profiles) {
    const { keys, weights } = profile.terms;
    const terms = keys.filter((_, at) => (weights[at] ?? 0) >= MAIN_TERM_WEIGHT);
    const seeds = profile.traitValues.keys.filter((value) => traitOf(value) === SEED);
    const candidates = new Set<Profile>();
    for (const key of [...terms, ...seeds.map((seed) => -1 - seed)]) {
      const earlier = latest.get(key) ?? [];
      for (const candidate of earlier) candidates.add(candidate);
      if (earlier.push(profile) > GROUPS_PER_KEY) earlier.shift();
      latest.set(key, earlier);
    }
    for (const candidate of candidates) yield [candidate, profile];
  }
}
