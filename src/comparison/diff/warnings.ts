import { isSameSize, takesNoPrompt } from '../../generators/recipe.js';
import { isRevisedPromptChanged, type Change } from './change.js';
import { listInWords } from './format-values.js';
import { isSeed } from './parameter-diff.js';

/** `unknown` if an iteration has no image. */
export type PictureLikeness = 'same' | 'different' | 'unknown';

/** Settings that give another picture by themselves, whatever the prompt says. */
const CONFOUNDERS: readonly (readonly [string, (path: string) => boolean])[] = [
  ['seed', isSeed],
  ['model', (path) => /^(?:model|checkpoint|ckpt)(?:$|\.|[ _]?(?:name|hash|id)$)/i.test(path)],
  ['sampler', (path) => /^sampler(?:[ _]?name)?$/i.test(path)],
  ['scheduler', (path) => /^scheduler$/i.test(path)],
];

/** What could lead a reader to the wrong conclusion about why the pictures differ. */
export function warningsFor(change: Change, pictures: PictureLikeness): string[] {
  const { from, to, parameters, inputs, workflow, instructions } = change;
  const promptChanged = from.prompt !== to.prompt || change.negativePrompt !== undefined;
  const resized = !isSameSize(from.dimensions, to.dimensions);
  const anythingChanged =
    promptChanged ||
    resized ||
    isRevisedPromptChanged(change) ||
    instructions !== undefined ||
    parameters.length + inputs.length + (workflow?.changes?.length ?? 0) > 0;

  const confounders = CONFOUNDERS.filter(([, isPath]) =>
    parameters.some(({ path }) => isPath(path)),
  ).map(([name]) => name);
  if (resized) confounders.push('size');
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
