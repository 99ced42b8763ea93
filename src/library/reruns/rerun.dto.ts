import { ApiProperty, PickType } from '@nestjs/swagger';
import { Field, Rule, textFault, TextField } from '../../platform/input/fields.js';
import { ObjectField } from '../../platform/input/object-field.js';
import { LIMITS } from '../../platform/limits.js';
import type { JsonObject } from '../../platform/text/json.js';
import { ImageLookupBody } from '../importing/lookup/image-lookup.dto.js';
import { RUN_STATUSES, type RunStatus } from './run.entity.js';

const TEXT = { type: 'string' };

const isPrompt = (text: unknown): boolean =>
  typeof text === 'string' && text.length <= LIMITS.promptCharacters && !textFault(text);

export class RerunBody {
  @Field(
    { optional: true, anyOf: [TEXT, { type: 'array', items: TEXT }] },
    Rule('isPrompts', (value) =>
      [value].flat().every(isPrompt)
        ? undefined
        : `must be a text of at most ${LIMITS.promptCharacters.toLocaleString('en')} characters, or a list of those`,
    ),
  )
  prompt?: string | string[];

  @ObjectField({
    optional: true,
    maxBytes: LIMITS.parametersBytes,
    description: 'New values, named as comparisons name them. A list is a sweep, of up to 16 runs.',
    example: { steps: [20, 30, 40] },
  })
  parameters?: JsonObject;
}

export class RerunParams {
  @TextField({
    shape: { pattern: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/, words: "a rerun's id" },
    example: '00000000-0000-0000-0000-000000000000',
  })
  id!: string;
}

class RunDto {
  @ApiProperty({ enum: RUN_STATUSES })
  status!: RunStatus;

  @ApiProperty({ type: 'integer', isArray: true, description: 'The iterations that it made.' })
  indices!: number[];

  @ApiProperty({ type: String, nullable: true, description: 'Why it failed.' })
  error!: string | null;
}

export class RerunDto {
  @ApiProperty({ format: 'uuid' })
  id!: string;

  @ApiProperty()
  sessionId!: string;

  @ApiProperty({ type: 'integer', description: 'The iteration that is rerun.' })
  parentIndex!: number;

  @ApiProperty({ enum: RUN_STATUSES, description: 'It is `done` only if every run is.' })
  status!: RunStatus;

  @ApiProperty({ minimum: 0, maximum: 1 })
  progress!: number;

  @ApiProperty({
    type: [RunDto],
    description: "In the lists' order. The last list varies fastest.",
  })
  runs!: RunDto[];

  @ApiProperty({
    type: 'integer',
    isArray: true,
    description: 'The parent and results to compare.',
  })
  lineup!: number[];

  @ApiProperty({
    type: 'integer',
    nullable: true,
    description: 'The action that recorded its pictures, or the latest undo of that.',
  })
  actionId!: number | null;

  @ApiProperty({ type: [String] })
  warnings!: string[];
}

export class RerunListDto {
  @ApiProperty({ description: 'Whether `PENTIMENTO_COMFYUI_URL` is set.' })
  isSetUp!: boolean;

  @ApiProperty({ type: [RerunDto] })
  items!: RerunDto[];
}

export class RerunLookupBody extends PickType(ImageLookupBody, ['imageHashes']) {}

export class RerunLookupDto {
  @ApiProperty({ type: [String], description: 'Those of the hashes that reruns have recorded.' })
  recorded!: string[];

  @ApiProperty({ description: 'A rerun is under way, and may yet record any of the others.' })
  isUnderWay!: boolean;
}
