/** A score is a product of these: one for each word, one for their order, one for the reading. */
export const WEIGHT = {
  whole: 1,
  inflection: 0.9,
  respaced: 0.9,
  /** The start of a word that lacks only its last letter. */
  nearlyWhole: 0.72,
  start: 0.7,
  derivative: 0.7,
  typo: 0.65,
  twoTypos: 0.58,
  /** A correction that may well be wrong, so it is weak enough to be called ambiguous. */
  longShot: 0.45,
  inside: 0.4,
  /** In a search: no word of the prompt, but the name of a model, a LoRA or a file. */
  name: 0.3,

  together: 1,
  near: 0.85,
  apart: 0.75,

  doubtfulFiller: 0.97,
  filler: 0.95,
  negation: 0.9,
} as const;

/** Whatever is not a passage of whole words scores no more than this, and so below them all. */
export const BEST_LOOSE_SCORE = 0.94;

/** A match below this is always reported as ambiguous. */
export const WEAK_SCORE = 0.5;

/** A score is a whole number of this many steps between 0 and 1. */
export const SCORE_STEPS = 1000;

/** Rounded so that equal matches tie whatever the order of multiplication. Only no match is 0. */
export function roundScore(product: number): number {
  return product === 0 ? 0 : Math.max(1, Math.round(product * SCORE_STEPS + 1e-6)) / SCORE_STEPS;
}
