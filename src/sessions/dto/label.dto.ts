import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsNotIn } from 'class-validator';
import { TextField } from '../../common/input/fields.js';
import type { LabelMove } from '../labels.service.js';
import { SessionParams } from './session.dto.js';

const RESERVED = ['current', 'previous', 'latest', 'first'];

function LabelField(): PropertyDecorator {
  return applyDecorators(
    TextField({
      shape: { pattern: /^[a-z0-9-]{1,64}$/, words: "1 to 64 lower-case letters, digits or '-'" },
      example: 'client-pick',
    }),
    IsNotIn(RESERVED, { message: `$property must not be a keyword (${RESERVED.join(', ')})` }),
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
