import { ApiProperty, ApiPropertyOptional, PickType } from '@nestjs/swagger';
import {
  Field,
  IntegerField,
  Rule,
  textFault,
  type FieldOptions,
} from '../../platform/input/fields.js';
import { LIMITS } from '../../platform/limits.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { MatchInfoDto } from './match-info.dto.js';
import { TimeZoneField } from './time-zone.field.js';

const REFERENCE_TYPES = ['index', 'keyword', 'substring'] as const;

export function referenceFault(value: unknown): string | undefined {
  if (typeof value === 'number') return undefined;
  if (typeof value !== 'string') return 'must be a string or a number';
  if (value.trim() === '')
    return "must not be empty; give an index, 'latest', 'first' or words from a prompt";
  return value.length > LIMITS.referenceCharacters &&
    Array.from(value).length > LIMITS.referenceCharacters
    ? `must be at most ${LIMITS.referenceCharacters.toLocaleString('en')} characters long`
    : textFault(value);
}

export function ReferenceField(options: FieldOptions): PropertyDecorator {
  const text = { type: 'string', minLength: 1, maxLength: LIMITS.referenceCharacters };
  return Field(
    { anyOf: [text, { type: 'number' }], ...options },
    Rule('isReference', referenceFault),
  );
}

export class ResolveQuery {
  @ReferenceField({
    description:
      'An index, latest, first, @<label>, or any description. Double quotes force a prompt search.',
    example: 'the one with the sailboat',
  })
  reference!: string | number;

  @IntegerField({
    optional: true,
    minimum: 0,
    description: 'An index to leave out of a description.',
  })
  exclude?: number;

  @TimeZoneField()
  timeZone?: string;
}

class ResolvedIterationDto extends PickType(IterationDto, [
  'index',
  'prompt',
  'dimensions',
  'timestamp',
]) {
  @ApiPropertyOptional({ description: 'Present for a prompt search, and only then.' })
  matchInfo?: MatchInfoDto;
}

export class AlternativeDto extends PickType(IterationDto, [
  'index',
  'prompt',
  'timestamp',
  'rating',
]) {
  @ApiProperty({ minimum: 0, maximum: 1, example: 0.95 })
  matchScore!: number;
}

export class ResolutionDto {
  @ApiProperty({ type: 'integer', example: 2 })
  resolvedIndex!: number;

  @ApiProperty({ enum: REFERENCE_TYPES, example: 'substring' })
  referenceType!: (typeof REFERENCE_TYPES)[number];

  @ApiProperty()
  iteration!: ResolvedIterationDto;

  @ApiProperty({
    description: 'Another iteration fits as well, or the match is weak: ask before acting.',
  })
  ambiguous!: boolean;

  @ApiProperty({
    type: [AlternativeDto],
    maxItems: 5,
    description: 'The others that fit as well, different prompts before repeats of one.',
  })
  alternatives!: AlternativeDto[];

  @ApiProperty({
    example: "Read as an iteration with 'sailboat', made on 2026-03-14.",
    description: 'How the reference was read, and which words were passed over.',
  })
  understood!: string;
}
