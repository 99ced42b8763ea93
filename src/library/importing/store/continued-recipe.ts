import { isSeed } from '../../../comparison/diff/parameter-diff.js';
import type { Recipe } from '../../../generators/recipe.js';

/** The share of two prompts' words that they must have in common to be one recipe. */
const MIN_SHARE = 0.5;
/** An older recipe wins only if it is nearer by this many words, since a word or two often changes. */
const MIN_GAIN = 3;
/** Chinese and Japanese have no spaces, so there each character counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu;

export const COMPARED_CHARACTERS = 2000;

/** The parts of a recipe that are compared to find its parent. */
export interface RecipeOutline {
  words: Set<string>;
  seed: string | undefined;
}

export function outlineOf({
  prompt,
  parameters,
}: Pick<Recipe, 'prompt' | 'parameters'>): RecipeOutline {
  const seed = Object.entries(parameters).find(([name]) => isSeed(name))?.[1];
  return {
    words: new Set(prompt.slice(0, COMPARED_CHARACTERS).toLowerCase().match(WORD)),
    seed: typeof seed === 'string' || typeof seed === 'number' ? String(seed) : undefined,
  };
}

/**
 * Of the earlier recipes, newest first, the one that `recipe` plainly continues, if any. That is the
 * newest of those alike, unless an older one is much nearer or has the seed that was kept.
 */
export function continuedRecipe<Earlier extends RecipeOutline>(
  recipe: RecipeOutline,
  earlier: readonly Earlier[],
): Earlier | undefined {
  let best: { candidate: Earlier; distance: number; keepsSeed: boolean } | undefined;
  for (const candidate of earlier) {
    let shared = 0;
    for (const word of recipe.words) if (candidate.words.has(word)) shared++;
    const distance = recipe.words.size + candidate.words.size - 2 * shared;
    if (shared === 0 || shared < MIN_SHARE * (shared + distance)) continue;

    const keepsSeed = recipe.seed !== undefined && candidate.seed === recipe.seed;
    const isBetter =
      !best ||
      (best.distance - distance >= MIN_GAIN && distance <= best.distance / 2) ||
      (keepsSeed && !best.keepsSeed && distance <= best.distance);
    if (isBetter) best = { candidate, distance, keepsSeed };
  }
  return best?.candidate;
}
