import { formatCount } from '../../../src/platform/text/format-count.js';
import { iterationPath } from '../api/paths.js';
import type { Iteration, Session } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { COVER_SIZE, Thumbnail } from '../controls/thumbnail.js';
import { timeAgo } from '../controls/wording.js';
import { timelineUrl } from '../routes.js';

export function SessionCard({ session }: { session: Session }) {
  const { id, name, currentIndex, iterationCount, erasedCount, updatedAt } = session;
  const path = currentIndex === null ? undefined : iterationPath(id, currentIndex);
  const { latest: cover, error } = useData<Iteration>(path, updatedAt);
  return (
    <a class="card" href={timelineUrl(id)}>
      <Thumbnail sessionId={id} iteration={cover} size={COVER_SIZE} error={error} />
      <b dir="auto">{name}</b>
      <span class="quiet">
        {formatCount(iterationCount - erasedCount, 'iteration')} · {timeAgo(updatedAt)}
      </span>
    </a>
  );
}
