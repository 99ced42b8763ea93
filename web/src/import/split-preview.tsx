import { formatCount } from '../../../src/platform/text/format-count.js';
import type { Session } from '../api/types.js';
import type { Upload } from './send-upload.js';

export function SplitPreview({ parts, sessions }: { parts: Upload[]; sessions: Session[] }) {
  const names = new Map(sessions.map(({ id, name }) => [id, name]));
  return (
    <ul class="split-preview" aria-label="Sessions" tabIndex={0}>
      {parts.map(({ to, items }) => (
        <li key={to.id}>
          <bdi>{names.get(to.id) ?? to.name}</bdi>
          <small class="quiet">
            {formatCount(items.length, 'file')}, {names.has(to.id) ? 'existing' : 'new'} session
          </small>
        </li>
      ))}
    </ul>
  );
}
