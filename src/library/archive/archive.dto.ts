import { ApiProperty } from '@nestjs/swagger';
import { BooleanField, ChoiceField, TextField } from '../../platform/input/fields.js';
import { SessionDto } from '../../sessions/dto/session.dto.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { ON_CONFLICT, type OnConflict } from './on-conflict.js';

const OUTCOMES = ['restored', 'unchanged', 'skipped', 'replaced', 'conflict'] as const;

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

  @TextField({ optional: true, shape: SESSION_ID, description: 'Restores only this session.' })
  sessionId?: string;

  @BooleanField({ optional: true, description: 'Reports what would happen, and changes nothing.' })
  dryRun?: boolean;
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
    description:
      '`unchanged`: the library has exactly this already. `conflict`, only in a dry run: the restore would be refused.',
  })
  outcome!: Outcome;

  @ApiProperty({
    required: false,
    description: "The library's session that it replaces, which goes to the trash.",
  })
  replaces?: SessionDto;
}

export class RestoreReportDto {
  @ApiProperty({ type: [RestoredSessionDto] })
  sessions!: RestoredSessionDto[];

  @ApiProperty({ type: 'integer', example: 0, description: 'Images that the export left out.' })
  missingImages!: number;
}
