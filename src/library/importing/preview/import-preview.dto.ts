import { TextField } from '../../../platform/input/fields.js';
import { LIMITS } from '../../../platform/limits.js';
import type { Destination } from '../plan/plan-import.js';
import { SortingDto } from '../sortings/sortings.dto.js';

export class SplitQuery extends SortingDto {
  /** The name of the folder that the files' paths start from. */
  @TextField({ minLength: 1, maxLength: LIMITS.nameCharacters })
  folder!: string;
}

export interface PlannedSession extends Destination {
  /** Its pictures in the order of their import, by their places among the uploaded ones. */
  positions: number[];
}
