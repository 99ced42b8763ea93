import type { ImportOptions } from '../recording/import/import.service.js';
import type { CallControl } from './protocol/call-control.js';

/** Ties an import to its call, whether the service reads the files or `pentimento mcp` uploads them. */
export function importOptions(
  dryRun: boolean | undefined,
  { signal, onProgress }: CallControl,
): ImportOptions {
  return {
    dryRun,
    signal,
    onProgress: ({ done, total }) => {
      onProgress?.({ progress: done, total, message: `${done} of ${total} files` });
    },
  };
}
