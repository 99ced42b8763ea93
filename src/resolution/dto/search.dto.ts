import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { isISO8601 } from 'class-validator';
import { Field, Rule, textFault, TextField } from '../../common/input/fields.js';
import { LIMITS } from '../../common/limits.js';
import { PageOf, PageQuery } from '../../common/page.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { MatchInfoDto } from './resolution.dto.js';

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

export class SearchQuery extends PageQuery {
  @TextField({
    optional: true,
    maxLength: LIMITS.referenceCharacters,
    description:
      'Words from a prompt, matched as a reference is. Without it, the filters alone decide.',
    example: 'fog',
  })
  q?: string;

  @TextField({ optional: true, shape: SESSION_ID, description: 'Only this session.' })
  sessionId?: string;

  @TextField({ ...FILTER, description: 'Only iterations with this label.' })
  label?: string;

  @TextField({
    ...FILTER,
    description: 'Only this `parameters.model`: its whole name, in any case.',
  })
  model?: string;

  @Field(
    {
      optional: true,
      anyOf: [{ type: 'string' }, { type: 'integer' }],
      description: 'Only this `parameters.seed`.',
    },
    Rule('isSeed', seedFault),
  )
  seed?: string | number;

  @DateField('The earliest timestamp: an ISO 8601 time, or a day in UTC (2026-03-14).')
  from?: string;

  @DateField('The latest timestamp: an ISO 8601 time, or a day in UTC, which is included.')
  to?: string;
}

export class SearchHitDto extends IterationDto {
  @ApiProperty({ example: 'demo' })
  sessionId!: string;

  @ApiPropertyOptional({ description: 'Present when `q` was given.' })
  matchInfo?: MatchInfoDto;
}

export class SearchPageDto extends PageOf(SearchHitDto) {}
