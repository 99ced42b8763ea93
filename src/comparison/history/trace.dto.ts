import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { PageOf, PageQuery } from '../../platform/http/pagination.js';
import { TextField } from '../../platform/input/fields.js';
import { LIMITS } from '../../platform/limits.js';
import type { JsonValue } from '../../platform/text/json.js';

const SUBJECT = { optional: true, minLength: 1, maxLength: LIMITS.referenceCharacters };
export const ANY_VALUE = {
  anyOf: [
    ...['string', 'number', 'boolean', 'object'].map((type) => ({ type })),
    { type: 'array', items: {} },
  ],
  nullable: true,
};

export class TraceQuery extends PageQuery {
  @TextField({
    ...SUBJECT,
    description: 'Whole words of the prompt.',
    example: 'fog',
  })
  term?: string;

  @TextField({ ...SUBJECT, description: 'A setting, such as cfgScale or lora.strength.' })
  parameter?: string;
}

export class TraceEventDto {
  @ApiProperty({ type: 'integer', example: 3 })
  index!: number;

  @ApiProperty({
    type: 'integer',
    nullable: true,
    example: 2,
    description:
      'What it is compared with: its parent, or if that was erased its nearest ancestor.',
  })
  parentIndex!: number | null;

  @ApiProperty({ enum: ['entered', 'left', 'changed'] })
  event!: 'entered' | 'left' | 'changed';

  @ApiPropertyOptional({ ...ANY_VALUE, description: "A setting's value before; null if unset." })
  from?: JsonValue;

  @ApiPropertyOptional({ ...ANY_VALUE, description: "A setting's value after; null if unset." })
  to?: JsonValue;

  @ApiProperty()
  prompt!: string;

  @ApiProperty({ format: 'date-time' })
  timestamp!: string;
}

export class TraceDto extends PageOf(TraceEventDto) {}
