import type { Dimensions } from '../images/image.js';
import type { JsonObject } from '../platform/text/json.js';
import type { IterationInput, Operation } from './provenance.js';

/** What was recorded of how a picture was made. */
export interface Recipe {
  prompt: string;
  dimensions: Dimensions;
  parameters: JsonObject;
}

/** A recipe, and what it was applied to. */
export interface FullRecipe extends Recipe {
  source?: { generator: string | null; fileName?: string | null; path?: string } | null;
  image?: { hash: string } | null;
  operation?: Operation;
  revisedPrompt?: string | null;
  inputs?: readonly IterationInput[];
}

type Prompted = Pick<FullRecipe, 'operation' | 'prompt'>;

export const NEGATIVE_PROMPT = 'negativePrompt';

export function isSameSize(a: Dimensions, b: Dimensions): boolean {
  return a.width === b.width && a.height === b.height;
}

/** The name of the picture's file, with as many of its folders as are known. */
export function filePathOf({ source }: Pick<FullRecipe, 'source'>): string | undefined {
  return source?.path ?? source?.fileName ?? undefined;
}

/** An upscaler takes no prompt, which neither adds anything to the picture nor removes it. */
export function takesNoPrompt({ operation, prompt }: Prompted): boolean {
  return operation === 'upscale' && prompt === '';
}

/**
 * Whether two prompts can be diffed. An edit's instruction is no variant of another prompt, so a
 * diff would show changes that nobody made.
 */
export function arePromptVariants(from: Prompted, to: Prompted): boolean {
  return ![from, to].some((each) => each.operation === 'edit' || takesNoPrompt(each));
}

/** The two negative prompts, if they differ and are text. A missing one counts as empty. */
export function changedNegativePrompts(from: Recipe, to: Recipe): [string, string] | undefined {
  const old = from.parameters[NEGATIVE_PROMPT] ?? '';
  const current = to.parameters[NEGATIVE_PROMPT] ?? '';
  return typeof old === 'string' && typeof current === 'string' && old !== current
    ? [old, current]
    : undefined;
}
