import { parseReference } from '../parse/parse-query.js';
import { inAnyForm, patternOf, piecesOf } from '../text/pattern.js';
import { PromptText } from '../text/prompt-text.js';
import * as scoring from '../text/score.js';
import { roundScore, WEIGHT } from '../text/weights.js';
import { interpret } from './interpret.js';

const scorePrompt = (pattern, prompt) =>
  scoring.scorePrompt(pattern, typeof prompt === 'string' ? PromptText.of(prompt) : prompt);
const parse = (reference) => parseReference(reference, { now: new Date('2026-03-17T15:00:00Z') });

/** The interpretations of a reference in a session with these prompts, and names such as `model flux`. */
export function interpretations(reference, prompts, names = []) {
  const weightOf = (word) =>
    Math.max(
      ...prompts.map((prompt) => scorePrompt(inAnyForm(patternOf([word], [], false)), prompt)),
    );
  return interpret(parse(reference), {
    weightOf,
    names: names.map((name) => ({ field: name.split(' ')[0], value: name.split(' ')[1] })),
  });
}

/** What a prompt scores by the first interpretation that it matches, beside some others in its session. */
export function score(reference, prompt, others = []) {
  const { passages } = parse(reference);
  const literally = (some) => scorePrompt({ passages: some, wordSets: [], unwanted: [] }, prompt);
  const scores = interpretations(reference, [prompt, ...others])
    .filter(
      ({ history, filters, tentative, instruction }) =>
        !history && !tentative && !instruction && filters.length === 0,
    )
    .map(({ pattern, passedOver, isGuess }) =>
      roundScore(
        scorePrompt(pattern, prompt) * (passedOver.length > 0 || isGuess ? WEIGHT.longShot : 1),
      ),
    );
  return [literally(passages), ...scores, literally(piecesOf(passages))].find(Boolean) ?? 0;
}
