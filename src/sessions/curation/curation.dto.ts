import { ApiProperty, ApiPropertyOptional, IntersectionType } from '@nestjs/swagger';
import { type Operation, OPERATIONS } from '../../generators/provenance.js';
import {
  BooleanField,
  ChoiceField,
  IndicesField,
  IntegerField,
  NestedField,
  TextField,
} from '../../platform/input/fields.js';
import { ObjectField } from '../../platform/input/object-field.js';
import { LIMITS } from '../../platform/limits.js';
import type { JsonObject } from '../../platform/text/json.js';
import { PermanenceQuery } from '../activity/activity.dto.js';
import { DimensionsDto } from '../dto/iteration.dto.js';
import { MetadataBody, SessionDto } from '../dto/session.dto.js';
import { SESSION_ID } from '../session-id.js';

export class AnnotationBody {
  @IntegerField({
    optional: true,
    minimum: -1,
    maximum: 5,
    description: '-1 (rejected), 0 (none) or 1 to 5.',
    example: 4,
  })
  rating?: number;

  @TextField({
    optional: true,
    nullable: true,
    maxLength: LIMITS.noteCharacters,
    description: 'Empty removes it.',
    example: 'The client likes this sky.',
  })
  note?: string | null;

  @IntegerField({
    optional: true,
    nullable: true,
    description: 'An earlier index, or null for none.',
  })
  parentIndex?: number | null;
}

export class AmendmentBody extends IntersectionType(AnnotationBody, MetadataBody) {
  @TextField({ optional: true, maxLength: LIMITS.promptCharacters })
  prompt?: string;

  @TextField({ optional: true, nullable: true, maxLength: LIMITS.promptCharacters })
  revisedPrompt?: string | null;

  @ObjectField({ optional: true, maxBytes: LIMITS.parametersBytes })
  parameters?: JsonObject;

  @BooleanField({ optional: true, description: 'Keeps the other parameters.' })
  mergeParameters?: boolean;

  @NestedField(DimensionsDto, { optional: true })
  dimensions?: DimensionsDto;

  @ChoiceField(OPERATIONS, { optional: true })
  operation?: Operation;
}

class Selection {
  @IndicesField({ description: '0-based indices of the iterations.', example: [1, 2] })
  indices!: number[];
}

export class AnnotateManyBody extends IntersectionType(Selection, AnnotationBody) {}

export class AnnotationDto {
  @ApiProperty({
    type: 'array',
    items: { type: 'integer' },
    description: 'Those that were changed.',
  })
  indices!: number[];

  @ApiPropertyOptional({ type: 'integer' })
  rating?: number;

  @ApiPropertyOptional({ type: String, nullable: true })
  note?: string | null;

  @ApiPropertyOptional({ type: 'integer', nullable: true })
  parentIndex?: number | null;
}

export class ErasureBody extends PermanenceQuery {
  @IndicesField({ optional: true, description: 'The iterations to erase.', example: [3] })
  indices?: number[];

  @BooleanField({ optional: true, description: 'Takes those rated -1, in place of `indices`.' })
  rejected?: boolean;

  @BooleanField({ optional: true, description: 'Erases them. Without it, they are only shown.' })
  apply?: boolean;
}

export class ErasedItemDto {
  @ApiProperty({ type: 'integer' })
  index!: number;

  @ApiProperty({ description: 'The start of its prompt.' })
  prompt!: string;

  @ApiProperty({ type: String, nullable: true })
  fileName!: string | null;

  @ApiProperty({ type: 'integer' })
  rating!: number;

  @ApiProperty({ type: [String] })
  labels!: string[];
}

export class ErasureDto {
  @ApiProperty()
  applied!: boolean;

  @ApiProperty({ type: [ErasedItemDto], description: 'What went, or would go.' })
  items!: ErasedItemDto[];

  @ApiProperty()
  session!: SessionDto;
}

export class MoveBody {
  @IndicesField({ description: 'The iterations to move.', example: [3] })
  indices!: number[];

  @TextField({
    shape: SESSION_ID,
    description: 'The session to append them to, which is made if it is new.',
    example: 'swagger-sandbox-2',
  })
  to!: string;
}

class MovedDto {
  @ApiProperty({ type: 'integer', description: 'The index that it had.' })
  from!: number;

  @ApiProperty({ type: 'integer', description: 'Its index in the other session.' })
  to!: number;
}

export class MoveDto {
  @ApiProperty({ description: 'The session that they are in.' })
  to!: string;

  @ApiProperty()
  sessionCreated!: boolean;

  @ApiProperty({ type: [MovedDto] })
  moved!: MovedDto[];

  @ApiProperty({
    type: [String],
    description:
      'Parents that stay behind, labels that were lost, and pictures that it had already.',
  })
  warnings!: string[];
}
