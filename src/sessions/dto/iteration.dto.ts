import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import {
  INPUT_ROLES,
  type InputRole,
  type IterationInput,
  MATCHED_BY,
  type MatchedBy,
  type Operation,
  OPERATIONS,
  PARENT_BY,
  type ParentBy,
} from '../../generators/provenance.js';
import { type Dimensions, IMAGE_TYPES } from '../../images/image.js';
import { IntegerField, TextField } from '../../platform/input/fields.js';
import { LIMITS } from '../../platform/limits.js';
import type { JsonObject } from '../../platform/text/json.js';
import type { IterationSource } from '../iterations/iteration.js';
import { SessionParams } from './session.dto.js';

const SIDE = { minimum: 1, maximum: LIMITS.imagePixels, example: 768 };

export class IterationParams extends SessionParams {
  @IntegerField({ description: '0-based index of the iteration.', example: 2 })
  index!: number;
}

export class IterationChoiceBody {
  @IntegerField({ description: '0-based index of the iteration.', example: 2 })
  iterationIndex!: number;
}

export class ImageQuery {
  @IntegerField({
    optional: true,
    minimum: 16,
    maximum: 4096,
    description: 'Asks for a WebP preview of at most this many pixels a side.',
  })
  maxSize?: number;

  @IntegerField({
    optional: true,
    minimum: 0,
    description: 'Asks for the picture that was given at this position of `inputs` instead.',
  })
  input?: number;

  @TextField({
    optional: true,
    maxLength: 300,
    description: 'From `signFor`; it stands for a key.',
  })
  signature?: string;
}

export class DimensionsDto implements Dimensions {
  @IntegerField(SIDE)
  width!: number;

  @IntegerField(SIDE)
  height!: number;
}

class SourceDto implements IterationSource {
  @ApiProperty({ type: String, nullable: true, example: 'comfyui' })
  generator!: string | null;

  @ApiProperty({ type: String, nullable: true, example: 'ComfyUI_00042_.png' })
  fileName!: string | null;

  @ApiPropertyOptional({ description: 'Its path below the folder that was imported.' })
  path?: string;
}

export class InputDto implements IterationInput {
  @ApiProperty({ enum: INPUT_ROLES })
  role!: InputRole;

  @ApiProperty({ type: String, nullable: true, example: 'sketch.png' })
  fileName!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'SHA-256 of the picture, in hex.' })
  imageHash!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'Null while no iteration is it.' })
  sessionId!: string | null;

  @ApiProperty({ type: 'integer', nullable: true })
  index!: number | null;

  @ApiProperty({ type: String, enum: [...MATCHED_BY, null], nullable: true })
  matchedBy!: MatchedBy | null;

  @ApiPropertyOptional({ description: 'Where a picture that the caller gave is served.' })
  imageUrl?: string;
}

export class IterationDto {
  @ApiProperty({ type: 'integer', example: 2 })
  index!: number;

  @ApiProperty({ example: 'a lighthouse on a cliff, sunset' })
  prompt!: string;

  @ApiProperty()
  dimensions!: DimensionsDto;

  @ApiProperty({ type: 'object', additionalProperties: true, example: { seed: 42, steps: 30 } })
  parameters!: JsonObject;

  @ApiProperty({ format: 'date-time' })
  timestamp!: string;

  @ApiProperty({ type: 'integer', nullable: true, example: 1 })
  parentIndex!: number | null;

  @ApiProperty({
    type: String,
    enum: [...PARENT_BY, null],
    nullable: true,
    description:
      'In an import, `recipe` and `order` are guesses. Null when there was nothing to follow.',
  })
  parentBy!: ParentBy | null;

  @ApiProperty({ enum: OPERATIONS, description: 'In an `edit`, the prompt is an instruction.' })
  operation!: Operation;

  @ApiProperty({ type: String, nullable: true, description: 'What a service made of the prompt.' })
  revisedPrompt!: string | null;

  @ApiProperty({ type: [InputDto], description: 'The pictures that went in.' })
  inputs!: InputDto[];

  @ApiProperty({ type: 'integer', example: 0, description: '-1 (rejected), 0 (none) or 1 to 5.' })
  rating!: number;

  @ApiProperty({ type: String, nullable: true })
  note!: string | null;

  @ApiProperty({ type: 'object', additionalProperties: true, nullable: true })
  metadata!: JsonObject | null;

  @ApiProperty({ type: [String], example: ['client-pick'] })
  labels!: string[];

  @ApiProperty({ type: SourceDto, nullable: true, description: 'The file that it came from.' })
  source!: SourceDto | null;

  @ApiProperty({ type: String, nullable: true, description: 'Null while it has no image.' })
  imageUrl!: string | null;

  @ApiProperty({ type: String, enum: [...IMAGE_TYPES, null], nullable: true })
  mimeType!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'SHA-256 of the image, in hex.' })
  imageHash!: string | null;
}

export class RollbackDto {
  @ApiProperty({ type: 'integer', example: 2 })
  currentIndex!: number;

  @ApiProperty({ type: 'integer', nullable: true, description: 'Roll back to it to undo this.' })
  previousIndex!: number | null;

  @ApiProperty({ description: 'The prompt and parameters to go on from.' })
  iteration!: IterationDto;
}
