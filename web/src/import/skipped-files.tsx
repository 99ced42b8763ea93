import type { FileFailure } from '../../../src/library/files/source-file.js';
import { groupBy } from '../../../src/platform/collections/group-by.js';

export function SkippedFiles({ skipped }: { skipped: FileFailure[] }) {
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
