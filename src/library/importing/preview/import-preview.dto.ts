import { ChoiceField, TextField } from '../../../platform/input/fields.js';
import { LIMITS } from '../../../platform/limits.js';
import type { Destination } from '../plan/plan-import.js';
import { type Split, SPLITS } from '../plan/splits.js';

export class SplitQuery {
  @ChoiceField(SPLITS, {})
  split!: Split;

  /** The name of the folder that the files' paths start from. */
  @TextField({ minLength: 1, maxLength: LIMITS.nameCharacters })
  folder!: string;
}

export interface PlannedSession extends Destination {
  /** Its pictures in the order of their import, by their places among the uploaded ones. */
  positions: number[];
}
