import type { SearchHit } from '../api/types.js';
import { RatingMark } from '../controls/rating-mark.js';
import { COVER_SIZE, Thumbnail } from '../controls/thumbnail.js';
import { useSessions } from '../picker/use-sessions.js';
import { timelineUrl } from '../routes.js';
import { excerpt } from './excerpt.js';

export type Hit = Pick<
  SearchHit,
  'sessionId' | 'index' | 'imageHash' | 'prompt' | 'labels' | 'rating'
> & { similarity?: number };

export function HitCards({ hits, words = '' }: { hits: Hit[]; words?: string }) {
  const names = new Map(useSessions().data?.map(({ id, name }) => [id, name]));
  return (
    <>
      {hits.map((hit) => {
        const { sessionId, index, prompt, labels, rating, similarity } = hit;
        const likeness = similarity === undefined ? [] : [`${Math.round(similarity * 100)}% alike`];
        const facts = [...likeness, `#${index}`, ...labels, names.get(sessionId) ?? sessionId];
        return (
          <a key={`${sessionId}/${index}`} class="card" href={timelineUrl(sessionId, { b: index })}>
            <Thumbnail sessionId={sessionId} iteration={hit} size={COVER_SIZE} />
            <span class="two-lines" dir="auto">
              {excerpt(prompt, words).map((part, at) =>
                at % 2 ? <mark key={at}>{part}</mark> : part,
              )}
            </span>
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
