import { iterationPath } from '../api/paths.js';
import type { Iteration, SearchHit, Session } from '../api/types.js';
import { useData } from '../api/use-data.js';
import { COVER, Thumbnail } from '../controls/thumbnail.js';
import { ago, counted } from '../controls/wording.js';
import { sessionView } from '../routes.js';
import { excerpt } from './excerpt.js';

export function SessionCard({ session }: { session: Session }) {
  const { id, name, currentIndex, iterationCount, erasedCount, updatedAt } = session;
  const path = currentIndex === null ? undefined : iterationPath(id, currentIndex);
  const cover = useData<Iteration>(path, updatedAt).data;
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

export function HitCard({ hit, q }: { hit: SearchHit; q: string }) {
  const { sessionId, index, prompt, labels } = hit;
  return (
    <a class="card" href={sessionView(sessionId, { b: index })}>
      <Thumbnail sessionId={sessionId} iteration={hit} size={COVER} />
      <span class="two-lines" dir="auto">
        {excerpt(prompt, q).map((part, at) => (at % 2 ? <mark key={at}>{part}</mark> : part))}
      </span>
      <span class="quiet">{[sessionId, `#${index}`, ...labels].join(' · ')}</span>
    </a>
  );
}
