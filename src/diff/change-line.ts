import { describeEdits, describeParameters, describeResize } from './change-words.js';
import { diffParameters, type ParameterChange } from './parameter-diff.js';
import { findEdits } from './prompt-diff.js';
import type { Edits } from './prompt/edits.js';
import { changedNegativePrompts, isSameSize, NEGATIVE_PROMPT, type Recipe } from './recipe.js';

/** A list describes hundreds of changes at once, so a line looks at no more text than this. */
const LONGEST_COMPARED = 4_000;

/** What differs between two recipes, as far as a sentence can name it. */
export interface Change {
  from: Recipe;
  to: Recipe;
  /** Undefined when the text is unchanged, or too long to look into. */
  prompt: Edits | undefined;
  negativePrompt: Edits | undefined;
  parameters: ParameterChange[];
}

/** One short line, such as `added "fog"; seed 1 → 2`, or `no recorded change`. */
export function describeChange(from: Recipe, to: Recipe): string {
  const negatives = changedNegativePrompts(from, to);
  return writeChange({
    from,
    to,
    prompt: from.prompt === to.prompt ? undefined : quickEdits(from.prompt, to.prompt),
    negativePrompt: negatives && quickEdits(...negatives),
    parameters: diffParameters(from.parameters, to.parameters),
  });
}

export function writeChange({ from, to, prompt, negativePrompt, parameters }: Change): string {
  const clauses: string[] = [];
  if (from.prompt !== to.prompt) {
    clauses.push(...(prompt ? describeEdits(prompt) : ['edited the prompt in many places']));
  }
  if (negativePrompt) clauses.push(`negative prompt: ${describeEdits(negativePrompt).join(', ')}`);
  if (!isSameSize(from.dimensions, to.dimensions)) {
    clauses.push(describeResize(from.dimensions, to.dimensions));
  }
  const settings = parameters.filter(({ path }) => !negativePrompt || path !== NEGATIVE_PROMPT);
  return [...clauses, ...describeParameters(settings)].join('; ') || 'no recorded change';
}

function quickEdits(from: string, to: string): Edits | undefined {
  const isShort = (a: string, b: string): boolean =>
    Math.max(a.length, b.length) <= LONGEST_COMPARED;
  const [old, current] = isShort(from, to) ? [from, to] : withoutSharedEnds(from, to);
  return isShort(old, current) ? findEdits(old, current) : undefined;
}

/** Drops the phrases that both texts start with, and those that both end with. */
function withoutSharedEnds(from: string, to: string): [string, string] {
  const room = Math.min(from.length, to.length);
  const isBreak = (position: number): boolean => ',\n，。'.includes(from.charAt(position));
  let [head, tail] = [0, 0];
  while (head < room && from[head] === to[head]) head++;
  while (head + tail < room && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  while (head > 0 && !isBreak(head - 1)) head--;
  while (tail > 0 && !isBreak(from.length - tail)) tail--;
  return [from.slice(head, from.length - tail), to.slice(head, to.length - tail)];
}
