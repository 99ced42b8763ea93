import { roundScore } from '../../matching/weights.js';

/** A term, or a combination of terms, that an iteration has or lacks. */
export type Condition = string | { all: Condition[] } | { any: Condition[] } | { not: Condition };

export interface Option {
  weight: number;
  when: Condition;
}

/** Of its options, the heaviest that holds counts. If none holds, the iteration is no match. */
export type Factor = Option[];

/**
 * The most that an iteration can score, judged from its terms alone: the best of the products,
 * each of its factors, but no more than `cap`.
 */
export interface Bounds {
  products: Factor[][];
  filter: Condition;
  cap: number;
}

/** The iterations of a block that have a term. */
export type BitmapLookup = (term: string) => bigint;
/** Those among some iterations that meet a condition. */
type Test = (condition: Condition, among: bigint) => bigint;

export const EVERY_BIT = -1n;

/** The terms of the filter, and of each product that anything could satisfy. */
export function neededTerms(bounds: Bounds): string[] {
  const needed = bounds.products.flatMap((factors) => {
    const terms = [bounds.filter, ...factors.flat().map(({ when }) => when)].flatMap(
      termsOfCondition,
    );
    return ceilingOf({ ...bounds, products: [factors] }, new Set(terms)) > 0 ? terms : [];
  });
  return [...new Set(needed)];
}

export function termsOfCondition(condition: Condition): string[] {
  if (typeof condition === 'string') return [condition];
  if ('not' in condition) return termsOfCondition(condition.not);
  return ('all' in condition ? condition.all : condition.any).flatMap(termsOfCondition);
}

/** The iterations of one block as bitmaps, by the most that they can score, highest first. */
export function boundsInBlock(bounds: Bounds, bitmapOf: BitmapLookup): Map<number, bigint> {
  return partition(bounds, conditionTester(bitmapOf));
}

/** The iterations of one block that meet a condition. */
export function bitsMeeting(condition: Condition, bitmapOf: BitmapLookup): bigint {
  return conditionTester(bitmapOf)(condition, EVERY_BIT);
}

/** The terms that can change the bounds of these iterations of a block. */
export function decidingTerms(bounds: Bounds, bitmapOf: BitmapLookup, among: bigint): string[] {
  const asked = new Set<string>();
  const test = conditionTester((term) => {
    asked.add(term);
    return bitmapOf(term);
  });
  for (const { when } of bounds.products.flat(2)) test(when, among);
  return [...asked];
}

/** The most that any iteration can score if it has no terms but some of these. */
export function ceilingOf(bounds: Bounds, terms: ReadonlySet<string>): number {
  const test = conditionTester(
    (term) => (terms.has(term) ? 1n : 0n),
    (_denied, among) => among,
  );
  return Math.max(0, ...partition(bounds, test).keys());
}

/** Stops reading terms once no candidate remains. */
function conditionTester(bitmapOf: BitmapLookup, testNot?: Test): Test {
  return function test(condition, among): bigint {
    if (among === 0n) return among;
    if (typeof condition === 'string') return among & bitmapOf(condition);
    if ('not' in condition) {
      return testNot?.(condition.not, among) ?? among ^ test(condition.not, among);
    }
    return 'all' in condition
      ? condition.all.reduce((bits, part) => test(part, bits), among)
      : condition.any.reduce((bits, part) => bits | test(part, among), 0n);
  };
}

function partition({ products, filter, cap }: Bounds, test: Test): Map<number, bigint> {
  let unclaimed = test(filter, EVERY_BIT);
  const parts = products
    .flatMap((factors) => [
      ...factors.reduce(
        (parts, factor) => multiply(parts, factor, test),
        new Map([[1, unclaimed]]),
      ),
    ])
    .sort(([one], [other]) => other - one);
  const byBound = new Map<number, bigint>();
  for (const [product, bits] of parts) {
    addBits(byBound, roundScore(Math.min(cap, product)), bits & unclaimed);
    unclaimed &= ~bits;
  }
  return byBound;
}

function multiply(parts: Map<number, bigint>, factor: Factor, test: Test): Map<number, bigint> {
  const next = new Map<number, bigint>();
  let unclaimed = [...parts.values()].reduce((union, bits) => union | bits, 0n);
  for (const { weight, when } of factor.toSorted((one, other) => other.weight - one.weight)) {
    if (unclaimed === 0n) break;
    const holding = test(when, unclaimed);
    for (const [product, bits] of parts) addBits(next, product * weight, bits & holding);
    unclaimed &= ~holding;
  }
  return next;
}

function addBits(parts: Map<number, bigint>, key: number, bits: bigint): void {
  if (bits !== 0n) parts.set(key, (parts.get(key) ?? 0n) | bits);
}
