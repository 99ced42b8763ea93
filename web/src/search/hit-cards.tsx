import { useCallback } from 'preact/hooks';
import { sessionPath } from '../api/paths.js';
import { callApi } from '../api/request.js';
import type { SearchHit, Session } from '../api/types.js';
import { useLiveLoad } from '../api/use-data.js';
import { RatingMark } from '../controls/rating-mark.js';
import { COVER_SIZE, Thumbnail } from '../controls/thumbnail.js';
import { timelineUrl } from '../routes.js';
import { excerpt } from './excerpt.js';
import { matchReason } from './match-reason.js';

export type Hit = Pick<
  SearchHit,
  'sessionId' | 'index' | 'imageHash' | 'prompt' | 'labels' | 'rating' | 'matchInfo'
> & { similarity?: number };

/** One request for each session, however many of the hits are its own. */
function useSessionNames(hits: Hit[]): Map<string, string> | undefined {
  const ids = [...new Set(hits.map(({ sessionId }) => sessionId))].join();
  const load = useCallback(
    async (signal: AbortSignal) => {
      const asked = ids ? ids.split(',') : [];
      const sessions = await Promise.all(
        asked.map((id) => callApi<Session>(sessionPath(id), { signal })),
      );
      return new Map(sessions.map(({ id, name }) => [id, name]));
    },
    [ids],
  );
  return useLiveLoad(load).latest;
}

export function HitCards({ hits, words = '' }: { hits: Hit[]; words?: string }) {
  const names = useSessionNames(hits);
  return (
    <>
      {hits.map((hit) => {
        const { sessionId, index, prompt, labels, rating, similarity, matchInfo } = hit;
        const reason = matchReason(matchInfo);
        const likeness = similarity === undefined ? [] : [`${Math.round(similarity * 100)}% alike`];
        const facts = [...likeness, `#${index}`, ...labels, names?.get(sessionId) ?? sessionId];
        return (
          <a key={`${sessionId}/${index}`} class="card" href={timelineUrl(sessionId, { b: index })}>
            <Thumbnail sessionId={sessionId} iteration={hit} size={COVER_SIZE} />
            <span class="two-lines" dir="auto">
              {excerpt(prompt, words).map((part, at) =>
                at % 2 ? <mark key={at}>{part}</mark> : part,
              )}
            </span>
            {reason && (
              <span class="match-reason two-lines" dir="auto">
                {reason}
              </span>
            )}
            <span class="card-facts">
              <span class="quiet">{facts.join(' · ')}</span>
              <RatingMark rating={rating} />
            </span>
          </a>
        );
      })}
    </>
  );
}
