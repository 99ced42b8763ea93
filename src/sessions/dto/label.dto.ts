import { ApiProperty } from '@nestjs/swagger';
import { Rule, TextField } from '../../platform/input/fields.js';
import { labelFault } from '../labels/label-name.js';
import { SessionParams } from './session.dto.js';

export class LabelParams extends SessionParams {
  // A rule and not a `pattern`, since many readers of JSON Schema know no Unicode classes.
  @Rule('isLabel', (value) => (typeof value === 'string' ? labelFault(value) : undefined))
  @TextField({ example: 'client-pick' })
  label!: string;
}

export class LabelMoveDto {
  @ApiProperty({ example: 'client-pick' })
  label!: string;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Null once it is removed.' })
  iterationIndex!: number | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Null if the label is new.' })
  previousIndex!: number | null;
}
