import type { Progress } from '@modelcontextprotocol/sdk/types.js';

export function importProgress(done: number, total: number): Progress {
  return { progress: done, total, message: `${done} of ${total} files` };
}
