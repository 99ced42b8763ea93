export const SPLITS = ['auto', 'folder', 'prefix', 'day'] as const;
export type Split = (typeof SPLITS)[number];

/** How an import chooses its sessions. */
export interface SessionChoice {
  /** The folder that holds everything that is imported. */
  base: string;
  /** The one session or, with `split`, the start of each one's id. */
  session?: string;
  split?: Split;
}
