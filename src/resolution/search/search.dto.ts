import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { isISO8601 } from 'class-validator';
import { PageOf, PageQuery } from '../../platform/http/pagination.js';
import { Field, Rule, textFault, TextField } from '../../platform/input/fields.js';
import { LIMITS } from '../../platform/limits.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { MatchInfoDto } from '../dto/match-info.dto.js';
import { TimeZoneField } from '../dto/time-zone.field.js';

const FILTER = { optional: true, minLength: 1, maxLength: LIMITS.referenceCharacters };
const DAY_OR_ZONED_TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d))?$/;

function DateField(description: string): PropertyDecorator {
  return Field(
    { type: String, optional: true, description },
    Rule('isDate', (value) =>
      typeof value === 'string' &&
      DAY_OR_ZONED_TIME.test(value) &&
      isISO8601(value, { strict: true }) &&
      !Number.isNaN(Date.parse(value))
        ? undefined
        : 'must be a day, such as 2026-03-14, or a time with its zone, such as 2026-03-14T09:30:00Z',
    ),
  );
}

function seedFault(value: unknown): string | undefined {
  if (typeof value === 'string')
    return value.trim() === '' ? 'must not be empty' : textFault(value);
  return Number.isSafeInteger(value)
    ? undefined
    : 'must be a whole number; send one beyond 2^53 as a string';
}

/** Hosts send `30` as a number, and `>30` can only be text. */
function ComparedField(): PropertyDecorator {
  return Field(
    { optional: true, anyOf: [{ type: 'string', maxLength: 50 }, { type: 'number' }] },
    Rule('isCompared', (value) =>
      typeof value === 'number' || typeof value === 'string'
        ? undefined
        : 'must be a number, or text such as >30',
    ),
  );
}

export class SearchQuery extends PageQuery {
  @TextField({
    optional: true,
    maxLength: LIMITS.referenceCharacters,
    description:
      'Words and filters: a OR b -fog seed:42 steps:>30 model:flux lora:ink shape:wide ' +
      'on:2026-03-14 rating:>3 note:hands denoise:<0.5 metadata.job:17',
    example: 'fog',
  })
  q?: string;

  @TextField({ optional: true, shape: SESSION_ID, description: 'Only this session.' })
  sessionId?: string;

  @TextField({ ...FILTER, description: 'Only this label.' })
  label?: string;

  @TextField({
    ...FILTER,
    description: 'The whole name, in any case.',
  })
  model?: string;

  @Field(
    {
      optional: true,
      anyOf: [{ type: 'string' }, { type: 'integer' }],
      description: 'Only this seed.',
    },
    Rule('isSeed', seedFault),
  )
  seed?: string | number;

  @DateField('The earliest ISO 8601 time, or day in UTC.')
  from?: string;

  @DateField('The latest, which is included.')
  to?: string;

  @TimeZoneField()
  timeZone?: string;

  @ComparedField()
  steps?: string | number;

  @ComparedField()
  cfg?: string | number;

  @ComparedField()
  rating?: string | number;

  @TextField(FILTER)
  lora?: string;

  @TextField(FILTER)
  sampler?: string;

  @TextField(FILTER)
  file?: string;

  @TextField(FILTER)
  note?: string;

  @TextField(FILTER)
  negative?: string;

  @TextField(FILTER)
  shape?: string;

  @TextField(FILTER)
  size?: string;

  @TextField(FILTER)
  on?: string;

  @TextField(FILTER)
  before?: string;

  @TextField(FILTER)
  after?: string;
}

export class SearchHitDto extends IterationDto {
  @ApiProperty({ example: 'demo' })
  sessionId!: string;

  @ApiPropertyOptional({ description: 'Present when `q` was given.' })
  matchInfo?: MatchInfoDto;
}

export class SearchPageDto extends PageOf(SearchHitDto) {
  @ApiPropertyOptional({
    example: "Read as an iteration with 'fog', with seed 42.",
    description: 'How `q` was read. Present when it was given.',
  })
  understood?: string;
}
