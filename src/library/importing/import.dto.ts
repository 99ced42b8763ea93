import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { STORAGE_METHODS, type StorageMethod } from '../../images/image.js';
import { BooleanField, Field, Rule, textFault, TextField } from '../../platform/input/fields.js';

const MAX_PATHS = 10_000;
const MAX_PATH_LENGTH = 4096;
const STATUSES = ['imported', 'duplicate', 'skipped', 'failed'] as const;

function pathsFault(value: unknown): string | undefined {
  const isPath = (path: unknown): boolean =>
    typeof path === 'string' && path !== '' && path.length <= MAX_PATH_LENGTH && !textFault(path);
  if (!Array.isArray(value) || value.length === 0 || !value.every(isPath)) {
    return 'must be a list of one or more absolute paths of files or folders';
  }
  return value.length > MAX_PATHS
    ? `must have at most ${MAX_PATHS.toLocaleString('en')} items; name their folders instead`
    : undefined;
}

export class ImportPathsBody {
  @Field(
    {
      type: 'array',
      items: { type: 'string' },
      minItems: 1,
      maxItems: MAX_PATHS,
      description: 'Absolute paths of image files, or of folders to read with their subfolders.',
      example: ['/srv/comfyui/output'],
    },
    Rule('isPaths', pathsFault),
  )
  paths!: string[];
}

export class ImportBody extends ImportPathsBody {
  @TextField({
    optional: true,
    maxLength: MAX_PATH_LENGTH,
    description:
      'The folder that each `source.path` starts from; by default, the one named in `paths`.',
  })
  base?: string;

  @BooleanField({
    optional: true,
    description:
      'Says that `paths` names files, oldest first, which spares reading them all beforehand to sort them.',
  })
  sorted?: boolean;
}

export class ImportQuery {
  @BooleanField({ optional: true, description: 'Reports what would happen, and stores nothing.' })
  dryRun?: boolean;

  @BooleanField({
    optional: true,
    description:
      'Hard-links files instead of copying them. Editing one in place then loses the recorded picture.',
  })
  link?: boolean;

  @BooleanField({
    optional: true,
    description: 'Adds the files whose iterations were erased again.',
  })
  erased?: boolean;
}

export class ImportedFileDto {
  @ApiProperty({ example: 'ComfyUI_00042_.png', description: 'Its path, or its name as uploaded.' })
  name!: string;

  @ApiProperty({
    enum: STATUSES,
    description: '`duplicate`: the session has the picture, perhaps with other tags.',
  })
  status!: (typeof STATUSES)[number];

  @ApiPropertyOptional({ type: 'integer', description: 'The iteration that it became or repeats.' })
  index?: number;

  @ApiPropertyOptional({
    description:
      "SHA-256 of the file, in hex, unless it failed. If only its tags are new, that of the iteration's image.",
  })
  imageHash?: string;

  @ApiPropertyOptional({
    enum: STORAGE_METHODS,
    description: 'How its image was stored; absent if the library had it already.',
  })
  stored?: StorageMethod;

  @ApiPropertyOptional({ description: 'A duplicate whose missing or damaged image was put back.' })
  restored?: boolean;

  @ApiPropertyOptional({ description: 'Why it failed or was skipped.' })
  reason?: string;

  @ApiProperty({ type: [String], example: [] })
  warnings!: string[];
}

export class ImportCountsDto {
  @ApiProperty({ type: 'integer', example: 1 })
  imported!: number;

  @ApiProperty({ type: 'integer', example: 0 })
  duplicate!: number;

  @ApiProperty({ type: 'integer', example: 0 })
  failed!: number;
}

export class ImportStorageDto {
  @ApiProperty({ type: 'integer', example: 0, description: 'Copy-on-write: no further space.' })
  cloned!: number;

  @ApiProperty({ type: 'integer', example: 0, description: 'Hard links: no further space.' })
  linked!: number;

  @ApiProperty({ type: 'integer', example: 1 })
  copied!: number;

  @ApiProperty({ type: 'integer', example: 0, description: 'Missing or damaged, and put back.' })
  restored!: number;
}

class ImportTotalsDto {
  @ApiProperty({ example: 'demo' })
  sessionId!: string;

  @ApiProperty({ description: 'Whether this call made the session; only an imported file does.' })
  sessionCreated!: boolean;

  @ApiProperty()
  counts!: ImportCountsDto;

  @ApiProperty()
  storage!: ImportStorageDto;

  @ApiProperty({
    type: 'integer',
    example: 0,
    description:
      'How many of the duplicates were passed over because their iterations were erased.',
  })
  erased!: number;

  @ApiProperty({
    type: 'integer',
    example: 0,
    description:
      'Files that are neither images nor their sidecars, and images with the status `skipped`.',
  })
  skipped!: number;

  @ApiProperty({ type: 'integer', example: 0, description: 'How many of the skipped are videos.' })
  videos!: number;

  @ApiProperty({ type: 'integer', example: 0, description: "Generators' thumbnails, left out." })
  thumbnails!: number;
}

export class ImportReportDto extends ImportTotalsDto {
  @ApiProperty({ type: [ImportedFileDto], description: 'Every file but the sidecars.' })
  files!: ImportedFileDto[];
}

export class ImportNoteDto {
  @ApiProperty()
  text!: string;

  @ApiProperty({ type: 'integer', description: 'How many files it concerns.' })
  count!: number;

  @ApiProperty({ type: [String], description: 'The first few of them.' })
  files!: string[];
}

/** A report whose size does not grow with the number of files. */
export class ImportSummaryDto extends ImportTotalsDto {
  @ApiPropertyOptional({ type: 'integer', description: 'Of the first file that was imported.' })
  firstIndex?: number;

  @ApiPropertyOptional({ type: 'integer', description: 'Of the last file that was imported.' })
  lastIndex?: number;

  @ApiProperty({ type: [ImportNoteDto], description: 'The commonest reasons for failing.' })
  failures!: ImportNoteDto[];

  @ApiProperty({ type: [ImportNoteDto], description: 'The commonest warnings.' })
  warnings!: ImportNoteDto[];
}
