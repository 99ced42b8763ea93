import type {
  CallToolRequestParams,
  ClientRequest,
  Progress,
  ProgressNotification,
  ProgressToken,
  Result,
} from '@modelcontextprotocol/sdk/types.js';

export const METHODS = [
  'tools/list',
  'tools/call',
  'resources/list',
  'resources/templates/list',
  'resources/read',
  'completion/complete',
] as const;

export type McpRequest = Extract<ClientRequest, { method: (typeof METHODS)[number] }>;

export type ToolCall = Pick<CallToolRequestParams, 'name' | 'arguments'>;

/**
 * Answers a request, whatever the revision or transport. The service answers from its tools and
 * resources, and `pentimento mcp` by asking the service.
 */
export type Handler = (request: McpRequest, control: CallControl) => Promise<Result>;

const PROGRESS_INTERVAL_MS = 200;

export interface CallControl {
  /** Aborts when the client cancels the call or goes away. */
  signal: AbortSignal;
  /** Absent when the client did not ask for progress. */
  onProgress?: (progress: Progress) => void;
}

/** Sends progress a few times a second at most, and only rising, even if the work is retried. */
export function callControl(
  signal: AbortSignal,
  progressToken: ProgressToken | undefined,
  notify: (notification: ProgressNotification) => Promise<void>,
): CallControl {
  if (progressToken === undefined) return { signal };

  let last = { progress: -Infinity, time: -Infinity };
  const onProgress = ({ progress, total, message }: Progress): void => {
    const time = performance.now();
    const isDue = progress === total || time - last.time >= PROGRESS_INTERVAL_MS;
    if (!isDue || progress <= last.progress) return;
    last = { progress, time };
    const params = { progressToken, progress, total, message };
    // It fails only if the client has gone, which the signal says too.
    notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
  return { signal, onProgress };
}

export function importProgress(done: number, total: number): Progress {
  return { progress: done, total, message: `${done} of ${total} files` };
}
