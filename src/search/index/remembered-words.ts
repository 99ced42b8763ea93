import type { IndexedPrompt, PromptIndex } from './prompt-index.js';
import type { Lookup, LookupAnswer } from './vocabulary.js';

type LookUp = PromptIndex<IndexedPrompt>['words'];

export function keyOfQuestion({ relation, text }: Lookup): string {
  return `${relation} ${text}`;
}

/** Asks each question once. The answers are never refreshed, so it serves one request. */
export function rememberedWords(lookUp: LookUp): LookUp {
  const answers = new Map<string, LookupAnswer>();
  return async (lookups) => {
    const unasked = lookups.filter((lookup) => !answers.has(keyOfQuestion(lookup)));
    const found = unasked.length > 0 ? await lookUp(unasked) : [];
    for (const [at, lookup] of unasked.entries()) answers.set(keyOfQuestion(lookup), found[at]);
    return lookups.map((lookup) => answers.get(keyOfQuestion(lookup)));
  };
}
