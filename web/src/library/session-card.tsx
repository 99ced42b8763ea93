import { iterationPath } from '../api/paths.js';
import type { Iteration, Session } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { COVER, Thumbnail } from '../controls/thumbnail.js';
import { ago, counted } from '../controls/wording.js';
import { sessionView } from '../routes.js';

export function SessionCard({ session }: { session: Session }) {
  const { id, name, currentIndex, iterationCount, erasedCount, updatedAt } = session;
  const path = currentIndex === null ? undefined : iterationPath(id, currentIndex);
  const cover = useData<Iteration>(path, updatedAt).latest;
  return (
    <a class="card" href={sessionView(id)}>
      <Thumbnail sessionId={id} iteration={cover} size={COVER} />
      <b dir="auto">{name}</b>
      <span class="quiet">
        {counted(iterationCount - erasedCount, 'iteration')} · {ago(updatedAt)}
      </span>
    </a>
  );
}
