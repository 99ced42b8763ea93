import { ApiProperty, IntersectionType, PickType } from '@nestjs/swagger';
import {
  INPUT_ROLES,
  OPERATIONS,
  type InputRole,
  type Operation,
} from '../../generators/provenance.js';
import {
  BooleanField,
  ChoiceField,
  IntegerField,
  NestedField,
  TextField,
  TimestampField,
} from '../../platform/input/fields.js';
import { NestedListField } from '../../platform/input/list-field.js';
import { ObjectField } from '../../platform/input/object-field.js';
import { LIMITS } from '../../platform/limits.js';
import type { JsonObject } from '../../platform/text/json.js';
import { AmendmentBody } from '../../sessions/curation/curation.dto.js';
import { DimensionsDto, IterationDto } from '../../sessions/dto/iteration.dto.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { AttachImageBody } from '../../sessions/uploads/image-body.js';
import type { Upload } from '../../sessions/uploads/image-upload.js';

export class AttachImageParams extends SessionParams {
  @IntegerField({ description: '0-based index of an iteration that has no image.', example: 0 })
  index!: number;
}

class InputBody {
  @ChoiceField(INPUT_ROLES, {})
  role!: InputRole;

  @IntegerField({ optional: true })
  index?: number;

  @TextField({ optional: true })
  image?: string;

  @TextField({ optional: true, maxLength: 4096 })
  imagePath?: string;

  @TextField({ optional: true, maxLength: 8192 })
  imageUrl?: string;

  @TextField({ optional: true, minLength: 1, maxLength: 255 })
  fileName?: string;
}

export class RecordIterationBody extends IntersectionType(
  AttachImageBody,
  PickType(AmendmentBody, ['rating', 'note', 'metadata']),
) {
  @TextField({
    optional: true,
    maxLength: 8192,
    description: 'Its host must be in PENTIMENTO_FETCH_HOSTS.',
  })
  imageUrl?: string;

  @TextField({
    optional: true,
    maxLength: LIMITS.promptCharacters,
    description: "By default, the image's own.",
    example: 'a lighthouse on a cliff, thunderstorm',
  })
  prompt?: string;

  @ObjectField({
    optional: true,
    maxBytes: LIMITS.parametersBytes,
    description:
      "Such as seed, model, steps, cfgScale, negativePrompt. By default, the image's own.",
    example: { seed: 42, steps: 30 },
  })
  parameters?: JsonObject;

  @NestedField(DimensionsDto, {
    optional: true,
    description: 'Required without an image.',
  })
  dimensions?: DimensionsDto;

  @TimestampField({ optional: true, description: 'Now, when left out.' })
  timestamp?: string;

  @IntegerField({
    optional: true,
    description: 'By default its source input, or the current one.',
  })
  parentIndex?: number;

  @BooleanField({ optional: true, description: 'It has no parent.' })
  newRoot?: boolean;

  @BooleanField({ optional: true, description: "Lays parameters over the image's own." })
  mergeParameters?: boolean;

  @ChoiceField(OPERATIONS, {
    optional: true,
    description: 'In an edit, prompt is the instruction.',
  })
  operation?: Operation;

  @TextField({
    optional: true,
    maxLength: LIMITS.promptCharacters,
    description: 'What a service made of the prompt.',
  })
  revisedPrompt?: string;

  @NestedListField(InputBody, {
    optional: true,
    maxItems: LIMITS.inputs,
    description: 'Pictures that went in: each an index or a picture to keep.',
  })
  inputs?: InputBody[];
}

export type IterationFields = Omit<RecordIterationBody, 'image' | 'imageUrl' | 'inputs'> & {
  inputs?: (InputBody & { upload?: Upload })[];
};

export class Idempotent {
  @TextField({
    optional: true,
    minLength: 1,
    maxLength: 255,
    description: 'A retry with the same key does nothing twice.',
  })
  idempotencyKey?: string;
}

export class RecordedIterationDto extends IterationDto {
  @ApiProperty({ description: 'Whether this call made the session.' })
  sessionCreated!: boolean;

  @ApiProperty({ type: [String], description: 'What was unsure or at odds.' })
  warnings!: string[];
}
