import type { EntrySet } from './partition.js';
import { countKeys, rarity } from './rarity.js';
import { SparseVector } from './sparse-vector.js';
import { traitOf } from './traits.js';

// These keep the cost of a comparison the same however large the groups grow.
const MAX_TERMS = 64;
const MAX_TRAIT_VALUES = 256;

/** What a group of pictures is like, set against the other groups of the folder. */
export interface Profile {
  entries: EntrySet;
  /** A TF-IDF vector of length 1. */
  terms: SparseVector;
  /** The terms that any of its prompts leads with. */
  subject: ReadonlySet<number>;
  /** The rarity of each value that a trait has in the group. */
  traitValues: SparseVector;
  /** A bit for each trait that has a value. */
  traitMask: number;
}

/**
 * Rarity is counted over groups, not pictures: a subject stays rare however often it is rendered,
 * while boilerplate shows itself by turning up in group after group.
 */
export function profilesOf(sets: readonly EntrySet[]): Profile[] {
  const groups = sets.map((entries) => ({
    entries,
    weights: termWeights(entries),
    values: traitValuesOf(entries),
  }));
  const termCounts = countKeys(groups, ({ weights }) => weights.keys());
  const valueCounts = countKeys(groups, ({ values }) => values);
  const rarityOf = (count = 1): number => rarity(count, groups.length);

  return groups.map(({ entries, weights, values }) => ({
    entries,
    terms: unitVector(
      [...weights.keys()],
      (term) => (weights.get(term) ?? 0) * rarityOf(termCounts[term]),
    ),
    subject: new Set(entries.flatMap(({ subject }) => subject)),
    traitValues: new SparseVector(values, (value) => rarityOf(valueCounts[value])),
    traitMask: values.reduce((mask, value) => mask | (1 << traitOf(value)), 0),
  }));
}

/** The root of the sum of squares, over different prompts: a batch of eight counts once. */
function termWeights(entries: EntrySet): Map<number, number> {
  if (entries.every(({ terms }) => terms === entries[0].terms)) return entries[0].terms;
  const weights = new Map<number, number>();
  for (const terms of new Set(entries.map((entry) => entry.terms))) {
    for (const [term, weight] of terms) {
      weights.set(term, Math.sqrt((weights.get(term) ?? 0) ** 2 + weight ** 2));
    }
  }
  return weights;
}

/** Of a long run of random seeds, the latest are the likeliest to be used again. */
function traitValuesOf(entries: EntrySet): number[] {
  if (entries.length === 1) return entries[0].traitValues;
  const latestFirst = entries.flatMap(({ traitValues }) => traitValues).reverse();
  return [...new Set(latestFirst)].slice(0, MAX_TRAIT_VALUES);
}

function unitVector(terms: number[], weightOf: (term: number) => number): SparseVector {
  const kept =
    terms.length > MAX_TERMS
      ? terms.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, MAX_TERMS)
      : terms;
  const length = Math.hypot(...kept.map(weightOf));
  return new SparseVector(kept, (term) => weightOf(term) / length);
}
