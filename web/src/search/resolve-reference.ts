import type { Candidate as Suggestion } from '../../../src/resolution/rank/suggestions.js';
import { ApiError } from '../api/api-error.js';
import { sessionPath } from '../api/paths.js';
import { callApi, withQuery } from '../api/request.js';
import type { Resolution } from '../api/types.js';
import { matchReason } from './match-reason.js';

export interface Candidate {
  index: number;
  /** Its prompt, the phrase that matched, or the words that set it apart. */
  text: string;
}

export interface ResolveResult {
  outcome: 'found' | 'ambiguous' | 'missed';
  /** The best first. */
  candidates: Candidate[];
  understood?: string;
}

/** "Yesterday" is the reader's, wherever the service runs. */
export const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

/** Resolves a reference. A miss that has candidates is an answer, not a failure. */
export async function resolveReference(
  sessionId: string,
  query: { reference: string; exclude?: number },
  signal: AbortSignal,
): Promise<ResolveResult> {
  const path = withQuery(`${sessionPath(sessionId)}/resolve`, { ...query, timeZone });
  try {
    const { ambiguous, iteration, alternatives, understood } = await callApi<Resolution>(path, {
      signal,
    });
    return {
      outcome: ambiguous ? 'ambiguous' : 'found',
      candidates: [
        { index: iteration.index, text: matchReason(iteration.matchInfo) ?? iteration.prompt },
        ...alternatives.map(({ index, prompt }) => ({ index, text: prompt })),
      ],
      understood,
    };
  } catch (cause) {
    const near = (cause instanceof ApiError && cause.details?.candidates) as Suggestion[] | false;
    if (!Array.isArray(near) || near.length === 0) throw cause;
    const candidates = near.map(({ index, words }) => ({ index, text: words.join(', ') }));
    return { outcome: 'missed', candidates };
  }
}
