export const SPLITS = ['auto', 'folder', 'prefix', 'day'] as const;
export type Split = (typeof SPLITS)[number];

export interface ImportOptions {
  /** The folder that holds everything that is imported. */
  base: string;
  /** The one session or, with `split`, the start of each one's id. */
  session?: string;
  split?: Split;
  dryRun?: boolean;
  link?: boolean;
  /** Sends files that look unchanged too, so that the service compares them with its copies. */
  recheck?: boolean;
  /** Ends the import once the request in flight is answered, so that the report is complete. */
  signal?: AbortSignal;
}
