import { ApiProperty } from '@nestjs/swagger';
import { BooleanField, ChoiceField, TextField } from '../../platform/input/fields.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { ON_CONFLICT, type OnConflict } from './on-conflict.js';

const OUTCOMES = ['restored', 'unchanged', 'skipped', 'replaced'] as const;

export type Outcome = (typeof OUTCOMES)[number];

export class ExportQuery {
  @TextField({
    optional: true,
    shape: SESSION_ID,
    description: 'The whole library, when left out.',
    example: 'demo',
  })
  sessionId?: string;

  @BooleanField({
    optional: true,
    description: 'Leaves out missing and corrupt images, which otherwise break the download off.',
  })
  allowMissing?: boolean;
}

export class RestoreQuery {
  @ChoiceField(ON_CONFLICT, {
    optional: true,
    default: 'fail',
    description: 'What to do with a session whose id the library uses for other contents.',
  })
  onConflict: OnConflict = 'fail';
}

class RestoredSessionDto {
  @ApiProperty({ example: 'demo' })
  id!: string;

  @ApiProperty({ type: 'integer', example: 6, description: 'In the archive.' })
  iterationCount!: number;

  @ApiProperty({
    type: 'integer',
    required: false,
    description: 'How many of those are erased, if any.',
  })
  erasedCount?: number;

  @ApiProperty({
    enum: OUTCOMES,
    description: '`unchanged`: the library has exactly this already.',
  })
  outcome!: Outcome;
}

export class RestoreReportDto {
  @ApiProperty({ type: [RestoredSessionDto] })
  sessions!: RestoredSessionDto[];

  @ApiProperty({ type: 'integer', example: 0, description: 'Images that the export left out.' })
  missingImages!: number;
}
