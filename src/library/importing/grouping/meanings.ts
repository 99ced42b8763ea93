import { LIMITS } from '../../../platform/limits.js';
import { similarity } from '../../../resolution/meaning/similarity.js';
import { isAboutStyle, isEnglish, joinWords, type Word } from './prompt-words.js';
import { countEach } from './in-slices.js';
import type { Entry } from './timeline.js';

/** A vector for each text, or none at all if there is no model. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;

/** Under half a minute of the model's time. The prompts that came last are the ones read. */
const MAX_PROMPTS = 3000;
/** In a folder of far fewer prompts than this, what they have in common may be their subject. */
const FEW_PROMPTS = 20;
const PROMPTS_PER_WORK = 10;

/** Gives each English prompt the vector of what it says beside the folder's boilerplate. */
export async function readMeanings(timeline: readonly Entry[], embed: Embed): Promise<void> {
  const latest = [...new Set(timeline.map(({ prompt }) => prompt))].slice(-MAX_PROMPTS);
  const described = latest.filter(({ isDescription }) => isDescription);
  const counts = await countEach(described, ({ phrases }) => phrases.map(joinWords));
  const isOwn = (phrase: Word[]): boolean =>
    !isBoilerplate(phrase, counts.get(joinWords(phrase)) ?? 0, described.length);

  const prompts = latest.filter(({ phrases }) => isEnglish(phrases.flat()));
  const texts = prompts.map(({ phrases }) => {
    const own = phrases.some(isOwn) ? phrases.filter(isOwn) : phrases;
    return own.map(joinWords).join(', ').toLowerCase().slice(0, LIMITS.nameCharacters);
  });
  const vectors = await embed(texts);

  // All prompts' vectors have a part in common, which says nothing of their works.
  const total = add(vectors);
  for (const [at, prompt] of prompts.entries()) {
    const own = vectors[at]?.map(
      (value, i) => value - (total[i] ?? 0) / (vectors.length + FEW_PROMPTS),
    );
    prompt.meaning = own && sumOf([own]);
  }
}

/** It is in most descriptions, or in so many that they are hardly all of one work. */
function isBoilerplate(phrase: Word[], count: number, descriptions: number): boolean {
  if (count <= (isAboutStyle(phrase) ? 1 : 2)) return false;
  return count / descriptions > (count > PROMPTS_PER_WORK ? 0.3 : 0.6);
}

/** Scaled to length 1. */
export function sumOf(vectors: Float32Array[]): Float32Array | undefined {
  if (vectors.length === 0) return undefined;
  const sum = add(vectors);
  const length = Math.sqrt(similarity(sum, sum));
  return sum.map((value) => value / length);
}

function add(vectors: Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) {
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0);
  }
  return sum;
}
