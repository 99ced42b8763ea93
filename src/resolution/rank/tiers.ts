import { groupBy } from '../../platform/collections/group-by.js';
import type { Wanted } from '../corpus/corpus.js';
import type { WordsInUse } from '../corpus/words-in-use.js';
import type { Passage, Pattern, WordSet } from '../text/pattern.js';
import { isSpacedWord, isUnspaced } from '../text/tokens.js';
import { BEST_LOOSE_SCORE, roundScore, WEIGHT } from '../text/weights.js';

/**
 * The words that it takes to score from `floor` to `ceiling`. Looking tier by tier, from the best,
 * spares scoring the many poor matches of a reference that has good ones.
 */
export interface Tier {
  wanted: Wanted;
  floor: number;
  ceiling: number;
}

const MAX_PAIRS = 100;

const exactly = (score: number, wanted: Wanted): Tier => ({ wanted, floor: score, ceiling: score });
const loose = (product: number): number => roundScore(Math.min(BEST_LOOSE_SCORE, product));

/** The tiers of the passages as whole words. They need no dictionary. */
export function wholeTiers({ passages }: Pattern): Tier[] {
  return merged(passages.map(({ tokens, weight }) => exactly(weight, { tokens })));
}

/** The tiers of every other way to match. */
export async function looseTiers(pattern: Pattern, inUse: WordsInUse): Promise<Tier[]> {
  // All at once, so that it takes one query.
  await inUse.formsOf(pattern.wordSets.flatMap(({ words }) => words));
  const tiers = [];
  for (const set of pattern.wordSets) tiers.push(...(await wordSetTiers(set, inUse)));
  for (const passage of pattern.passages.filter(({ partial }) => partial)) {
    tiers.push(...(await pieceTiers(passage, inUse)));
  }
  return merged(tiers);
}

async function wordSetTiers({ words, weight }: WordSet, inUse: WordsInUse): Promise<Tier[]> {
  const forms = await inUse.formsOf(words);
  const [only, other] = forms;
  if (!only) return [exactly(loose(weight), { all: [] })];
  if (forms.some(({ length }) => length === 0)) return [];
  // One word scores by its form alone. Chinese and Japanese also score by where their words end.
  if (!other && !words[0]?.tokens.some(isUnspaced))
    return only.map((form) => exactly(loose(weight * form.weight), form));
  const best = forms.map((own) => own.reduce((most, form) => Math.max(most, form.weight), 0));
  const product = best.reduce((all, each) => all * each, weight);
  const all = forms.map((any) => ({ any }));
  if (!other || only.some(({ isPrefix }) => isPrefix))
    return [{ wanted: { all }, floor: 0, ceiling: loose(product) }];
  // Only words that stand together can score more than near ones, and few prompts have them so.
  const gap = words[1]?.gap ?? [];
  const pairs = only.flatMap((first) =>
    other.map((second) => ({ ...second, tokens: [...first.tokens, ...gap, ...second.tokens] })),
  );
  const together = pairs.length > MAX_PAIRS ? all : [{ any: pairs }, ...all];
  return [
    { wanted: { all: together }, floor: 0, ceiling: loose(product) },
    { wanted: { all }, floor: 0, ceiling: loose(product * WEIGHT.near) },
  ];
}

/** A passage that ends inside a word, or begins inside one too. */
async function pieceTiers({ tokens, weight }: Passage, inUse: WordsInUse): Promise<Tier[]> {
  const [first = '', ...rest] = tokens;
  const isPrefix = isSpacedWord(tokens.at(-1) ?? '');
  const [holders] = isSpacedWord(first)
    ? await inUse.lookUp([{ relation: 'holds', text: first }])
    : [[first]];
  const inside: Wanted[] = [
    ...(holders ? [{ any: holders.map((word) => ({ tokens: [word] })) }] : []),
    ...(rest.length > 0 ? [{ tokens: rest, isPrefix }] : []),
  ];
  return [
    exactly(loose(weight * WEIGHT.start), { tokens, isPrefix }),
    exactly(loose(weight * WEIGHT.inside), { all: inside }),
  ];
}

/** One tier for each ceiling, the highest first. */
function merged(tiers: Tier[]): Tier[] {
  return Array.from(
    groupBy(tiers, ({ ceiling }) => ceiling),
    ([ceiling, same]) => ({
      wanted: { any: same.map(({ wanted }) => wanted) },
      floor: Math.min(...same.map(({ floor }) => floor)),
      ceiling,
    }),
  ).sort((one, other) => other.ceiling - one.ceiling);
}
