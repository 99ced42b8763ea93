import type { EntrySet } from './partition.js';
import type { Profile } from './profile.js';
import { SEED, traitOf, TRAITS } from './traits.js';

/** What two groups with the very same words score. All scores here are roughly log odds. */
const SAME_WORDS_SCORE = 9;
/** Settings are correlated, so their total score is capped. */
const MAX_TRAIT_SCORE = 4;
const OTHER_SUBJECT_PENALTY = 2;
const FOLLOWS_SCORE = 0.5;
const ADJACENT_SCORE = 1.5;
/** A work is seldom taken up again after more pictures of other works than this. */
const USUAL_GAP = 200;
const MAX_GAP_PENALTY = 2.5;
const ALTERNATION_PENALTY = 1;
/** Going back once to an earlier stage is usual. */
const USUAL_ALTERNATIONS = 2;
const MAX_ALTERNATIONS = 8;

/** The evidence that two groups are one work, from their words, their settings and their order. */
export function affinity(a: Profile, b: Profile, prior: number): number {
  let similarity = 0;
  let subjectTerms = 0;
  a.terms.forEachShared(b.terms, (term, ofA, ofB) => {
    similarity += ofA * ofB;
    if (a.subject.has(term) || b.subject.has(term)) subjectTerms++;
  });
  const rarestShared = TRAITS.map(() => 0);
  a.traitValues.forEachShared(b.traitValues, (value, rarity) => {
    const trait = traitOf(value);
    rarestShared[trait] = Math.max(rarestShared[trait] ?? 0, rarity);
  });
  const sharesSeed = rarestShared[SEED] !== 0;
  // People start a new idea with the settings of the last one, so shared settings are not enough.
  if (similarity === 0 && !sharesSeed) return -Infinity;

  // The square root weights the first shared words most, so long boilerplate cannot outweigh the
  // order.
  const words = SAME_WORDS_SCORE * Math.sqrt(similarity);
  const traits = traitEvidence(rarestShared, a.traitMask & b.traitMask);
  const order = orderEvidence(a.entries, b.entries);
  if (subjectTerms > 0 || sharesSeed) return words + traits + order + prior;
  // Only their style is alike, as it is when one idea follows another in the same workflow.
  return words + traits + Math.min(order, FOLLOWS_SCORE) - OTHER_SUBJECT_PENALTY;
}

function traitEvidence(rarestShared: readonly number[], comparable: number): number {
  const sum = TRAITS.reduce((total, { shared, differing }, trait) => {
    const rarity = rarestShared[trait] ?? 0;
    if (rarity > 0) return total + shared * rarity;
    return comparable & (1 << trait) ? total - differing : total;
  }, 0);
  return Math.min(sum, MAX_TRAIT_SCORE);
}

/** The stages of one work are consecutive, while different works alternate. */
function orderEvidence(a: EntrySet, b: EntrySet): number {
  const [earlier, later] = a[0].position < b[0].position ? [a, b] : [b, a];
  const gap = later[0].position - (earlier.at(-1)?.position ?? 0);
  if (gap < 0)
    return -ALTERNATION_PENALTY * (countAlternations(earlier, later) - USUAL_ALTERNATIONS);
  if (gap === 1 && !later[0].followsPause) return ADJACENT_SCORE;
  return FOLLOWS_SCORE - Math.min(Math.log(Math.max(1, gap / USUAL_GAP)), MAX_GAP_PENALTY);
}

function countAlternations(earlier: EntrySet, later: EntrySet): number {
  let [position, count] = [earlier[0].position, 0];
  for (; count < MAX_ALTERNATIONS; count++) {
    const next = firstAfter(count % 2 === 0 ? later : earlier, position);
    if (next === undefined) break;
    position = next;
  }
  return count;
}

function firstAfter(entries: EntrySet, position: number): number | undefined {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.position ?? Infinity) > position) high = middle;
    else low = middle + 1;
  }
  return entries[low]?.position;
}
