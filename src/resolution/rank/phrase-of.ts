import type { Entry } from '../corpus/corpus.js';
import { patternOf, type QueryWord } from '../text/pattern.js';
import { PromptText } from '../text/prompt-text.js';
import { clausesOf, scorePrompt } from '../text/score.js';

const MAX_CHARACTERS = 200;

/** The phrase of some texts that has the most of these words, as it is written there. */
export function phraseWith(words: QueryWord[], texts: (string | null)[]): string | undefined {
  const patterns = words.map((word) => patternOf([word], [], true));
  let best: { phrase?: string; score: number } = { score: 0 };
  for (const phrase of texts.flatMap((text) => clausesOf(text ?? ''))) {
    const text = PromptText.of(phrase);
    const score = patterns.reduce((sum, pattern) => sum + scorePrompt(pattern, text), 0);
    if (score > best.score) best = { phrase, score };
  }
  return best.phrase?.slice(0, MAX_CHARACTERS).toWellFormed();
}

/** The prompts that a picture's description is made from, its own first. */
export function promptsOf(entry: Entry): (string | null)[] {
  const prompts = [];
  for (let step: Entry | undefined = entry; step; step = step.source)
    prompts.push(step.prompt, step.revisedPrompt);
  return prompts;
}
