import { groupBy } from '../../../src/platform/collections/group-by.js';
import type { Skipped } from './plan.js';

export function SkippedFiles({ skipped }: { skipped: Skipped[] }) {
  if (skipped.length === 0) return null;
  return (
    <div class="skipped">
      {[...groupBy(skipped, ({ reason }) => reason)].map(([reason, files]) => (
        <details key={reason}>
          <summary>
            {files.length.toLocaleString('en')} skipped: {reason}
          </summary>
          <p tabIndex={0}>{files.map(({ name }) => name).join('\n')}</p>
        </details>
      ))}
    </div>
  );
}
