import { takesNoPrompt } from '../../generators/recipe.js';
import type { Change } from './change.js';
import { listInWords } from './format-values.js';
import { SEED } from './parameter-diff.js';

/** `unknown` if an iteration has no image. */
export type PictureLikeness = 'same' | 'different' | 'unknown';

/** Settings that give another picture by themselves, whatever the prompt says. */
const CONFOUNDERS = Object.entries({
  seed: SEED,
  model: /^(?:model|checkpoint|ckpt)(?:$|\.|[ _]?(?:name|hash|id)$)/i,
  sampler: /^sampler(?:[ _]?name)?$/i,
  scheduler: /^scheduler$/i,
});

/** What could lead a reader to the wrong conclusion about why the pictures differ. */
export function warningsFor(change: Change, pictures: PictureLikeness): string[] {
  const { from, to, parameters, inputs, workflow, instructions, isResized } = change;
  const promptChanged = from.prompt !== to.prompt || change.negativePrompt !== undefined;
  const anythingChanged =
    promptChanged ||
    isResized ||
    change.isPromptRevised ||
    instructions !== undefined ||
    parameters.length + inputs.length + (workflow?.changes?.length ?? 0) > 0;

  const confounders = CONFOUNDERS.flatMap(([name, pattern]) =>
    parameters.some(({ path }) => pattern.test(path)) ? name : [],
  );
  if (isResized) confounders.push('size');
  if (workflow?.changes?.some(({ kind }) => kind !== 'changed')) confounders.push('workflow');

  const warnings = [...(workflow?.warnings ?? [])];
  const comparesPrompts = !instructions && ![from, to].some(takesNoPrompt);
  if (promptChanged && comparesPrompts && confounders.length > 0) {
    warnings.push(
      `The ${listInWords(confounders)} changed along with the prompt, so the pictures do not show the prompt's effect alone.`,
    );
  }
  if (pictures === 'same' && anythingChanged) {
    warnings.push('Both iterations have the same picture, so it cannot show what the change did.');
  }
  if (pictures === 'different' && !anythingChanged) {
    warnings.push(
      'The pictures differ though nothing recorded does. They may be two of one batch, or a setting was not recorded.',
    );
  }
  return warnings;
}
