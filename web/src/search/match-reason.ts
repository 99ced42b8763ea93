import type { SearchHit } from '../api/types.js';

const GROUNDS = { meaning: 'By meaning', revisedPrompt: 'In the revised prompt' };

/** Why an iteration matched, where its prompt does not have the words. */
export function matchReason(matchInfo: SearchHit['matchInfo']): string | undefined {
  const { matchedBy, phrase } = matchInfo ?? {};
  return matchedBy && GROUNDS[matchedBy] + (phrase ? `: “${phrase}”` : '');
}
