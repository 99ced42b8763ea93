import type { JsonObject } from '../text/json.js';
import { hideSecrets, withoutSecrets } from './secrets.js';

export interface StoredRecipe {
  prompt: string;
  revisedPrompt: string | null;
  parameters: JsonObject;
  source: object | null;
  given: string[] | null;
}

/**
 * An iteration without the secrets that an earlier release read from its file. What a caller gave
 * stays as it is. Release 0.1.0 did not note that, so there all that came with a file counts as read.
 */
export function withoutStoredSecrets<Stored extends StoredRecipe>(stored: Stored): Stored {
  const { prompt, revisedPrompt, parameters, source, given } = stored;
  if (!given && !source) return stored;
  const isGiven = (field: string): boolean => given?.includes(field) ?? false;
  const settings = Object.entries(parameters).flatMap(([name, value]) =>
    isGiven('parameters') || isGiven(`parameters.${name}`)
      ? [[name, value] as const]
      : Object.entries(withoutSecrets({ [name]: value })),
  );
  return {
    ...stored,
    prompt: isGiven('prompt') ? prompt : hideSecrets(prompt),
    revisedPrompt:
      revisedPrompt && !isGiven('revisedPrompt') ? hideSecrets(revisedPrompt) : revisedPrompt,
    parameters: Object.fromEntries(settings),
  };
}
