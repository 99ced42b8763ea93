import { ApiProperty } from '@nestjs/swagger';
import { BooleanField, IndicesField, TextField } from '../../platform/input/fields.js';

export class RereadBody {
  @IndicesField({ optional: true, description: 'All of the session, when left out.' })
  indices?: number[];

  @BooleanField({
    optional: true,
    description: 'Makes the changes. Without it, they are only shown.',
  })
  apply?: boolean;

  @BooleanField({
    optional: true,
    description:
      'Also replaces prompts and settings that version 0.1 stored, which did not note whether a person gave them.',
  })
  overwrite?: boolean;

  @TextField({ optional: true, maxLength: 500, description: 'The nextCursor of the call before.' })
  cursor?: string;
}

export class FieldChangeDto {
  @ApiProperty({ example: 'parameters.seed' })
  field!: string;

  @ApiProperty({
    description: 'Any JSON value; null where there was none.',
    nullable: true,
    oneOf: [{}],
  })
  from!: unknown;

  @ApiProperty({
    description: 'Any JSON value; null where there is none.',
    nullable: true,
    oneOf: [{}],
  })
  to!: unknown;
}

export class RereadItemDto {
  @ApiProperty({ type: 'integer' })
  index!: number;

  @ApiProperty({ type: [FieldChangeDto] })
  changes!: FieldChangeDto[];

  @ApiProperty({ type: [FieldChangeDto], description: 'What only `overwrite` would change.' })
  withheld!: FieldChangeDto[];

  @ApiProperty({ type: [String] })
  warnings!: string[];
}

export class RereadDto {
  @ApiProperty()
  applied!: boolean;

  @ApiProperty({ type: 'integer', description: 'How many files this call read.' })
  examined!: number;

  @ApiProperty({
    type: [RereadItemDto],
    description: 'Those that read differently, or not at all.',
  })
  items!: RereadItemDto[];

  @ApiProperty({ type: String, nullable: true, description: 'Pass it to go on; null at the end.' })
  nextCursor!: string | null;
}
