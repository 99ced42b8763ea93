import { ApiProperty } from '@nestjs/swagger';
import { ChoiceField, IntegerField, TextField } from '../../platform/input/fields.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { type Split, SPLITS } from '../importing/plan/splits.js';

const STATES = ['importing', 'watching', 'missing', 'failed', 'paused'] as const;

export class FolderBody {
  @TextField({
    maxLength: 1024,
    description: "Absolute, on the service's machine.",
    example: '/srv/comfyui/output',
  })
  path!: string;

  @ChoiceField(SPLITS, { optional: true, description: 'Makes several sessions.', example: 'auto' })
  split?: Split;

  @TextField({
    optional: true,
    shape: SESSION_ID,
    description: "The session, by default the folder's name; with `split`, the start of each id.",
  })
  session?: string;
}

export class FolderParams {
  @IntegerField({ example: 1 })
  id!: number;
}

export class FolderStatusDto {
  @ApiProperty({ enum: STATES, description: 'It is `paused` unless `pentimento serve` runs.' })
  state!: (typeof STATES)[number];

  @ApiProperty({ type: 'integer', description: 'How many pictures it holds.' })
  pictures!: number;

  @ApiProperty({ type: 'integer', description: 'How many of them are still to be imported.' })
  waiting!: number;

  @ApiProperty({ type: String, nullable: true, description: 'The latest thing that went wrong.' })
  problem!: string | null;
}

export class FolderDto extends FolderStatusDto {
  @ApiProperty({ type: 'integer' })
  id!: number;

  @ApiProperty()
  path!: string;

  @ApiProperty({ type: String, enum: [...SPLITS, null], nullable: true })
  split!: Split | null;

  @ApiProperty({ type: String, nullable: true })
  session!: string | null;
}

export class FolderListDto {
  @ApiProperty({ type: [FolderDto] })
  items!: FolderDto[];
}

export class OutputFolderDto {
  @ApiProperty()
  path!: string;

  @ApiProperty({ example: 'ComfyUI' })
  generator!: string;
}

export class OutputFolderListDto {
  @ApiProperty({ type: [OutputFolderDto] })
  items!: OutputFolderDto[];
}
