import { IntegerField } from '../../platform/input/fields.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { ReferenceField } from './resolution.dto.js';

/** The input of a tool that takes one iteration. `ResolutionService` turns it into an index. */
export class IterationChoice extends SessionParams {
  @IntegerField({ optional: true, description: '0-based index.', example: 2 })
  iterationIndex?: number;

  @ReferenceField({ optional: true, description: 'In place of the index: "the fog one".' })
  reference?: string | number;
}
