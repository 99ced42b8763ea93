export const ACTION_KINDS = [
  'record',
  'amend',
  'import',
  'rate',
  'note',
  'label',
  'rollback',
  'reparent',
  'move',
  'erase',
  'reread',
  'restore',
  'create-session',
  'rename-session',
  'delete-session',
] as const;

/** All that a kind of write has to say for itself. The database notes what it changes. */
export interface ActionDescription {
  kind: (typeof ACTION_KINDS)[number];
  /**
   * A sentence in which `{iterations}` and `{sessions}` stand for what was changed, and `{source}`
   * and `{target}` for the first and the last session.
   */
  summary: string;
  /** A user's text that ends the summary. It is kept apart, so that it can be erased for good. */
  quote?: string | null;
  /** It cannot be undone. */
  isPermanent?: boolean;
}

/**
 * One transaction of an action, with the totals of those before it. The last stands for the whole
 * action. An action shares its `run` with its undo, with the undo of that, and so on.
 */
export interface ActionStep extends ActionDescription {
  run: string;
  /** 0 for an action, 1 for its undo, 2 for the undo of that. */
  depth: number;
  iterationCount: number;
  firstIndex: number | null;
  sessionKeys: number[];
  sessionIds: string[];
  /** The run that its caller named, which for an undo differs from `run`. */
  request: string;
  /** The MCP connection that it came over. */
  connection: string | null;
}

export interface Action extends ActionStep {
  id: number;
  at: Date;
  undoneBy: number | null;
  /** Null for a session that is gone for good. */
  sessionNames: (string | null)[];
}
