import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { labelFault } from '../../platform/common/label-name.js';
import { Rule, TextField } from '../../platform/input/fields.js';
import type { LabelMove } from '../labels.service.js';
import { SessionParams } from './session.dto.js';

function LabelField(): PropertyDecorator {
  return applyDecorators(
    // No `pattern`, since many readers of JSON Schema know no Unicode classes.
    TextField({ example: 'client-pick' }),
    Rule('isLabel', (value) => (typeof value === 'string' ? labelFault(value) : undefined)),
  );
}

export class LabelParams extends SessionParams {
  @LabelField()
  label!: string;
}

export class LabelMoveDto implements LabelMove {
  @ApiProperty({ example: 'client-pick' })
  label!: string;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Null once it is removed.' })
  iterationIndex!: number | null;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Null if the label is new.' })
  previousIndex!: number | null;
}
