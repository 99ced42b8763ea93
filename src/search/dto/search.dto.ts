import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { isISO8601 } from 'class-validator';
import { Field, Rule, textFault, TextField } from '../../common/input/fields.js';
import { LIMITS } from '../../common/limits.js';
import { PageOf, PageQuery } from '../../common/page.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { MatchInfoDto } from './match-info.dto.js';
import { TimeZoneField } from './time-zone.field.js';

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

/** What the tool and the route share. The tool leaves the other filters to `q`. */
export class BasicSearchQuery extends PageQuery {
  @TextField({
    optional: true,
    maxLength: LIMITS.referenceCharacters,
    description:
      'Words, and filters: seed:42 steps:>30 cfg:7 model:flux lora:ink sampler:euler shape:wide ' +
      'size:832x1216 on:2026-03-14 before: after: rating:>3 file:castle',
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
}

export class SearchQuery extends BasicSearchQuery {
  @TextField({ ...FILTER, description: 'As `steps:` in `q`: 30, or >30.' })
  steps?: string;

  @TextField({ ...FILTER, description: 'As `cfg:` in `q`: 7, or <7.' })
  cfg?: string;

  @TextField({ ...FILTER, description: 'As `rating:` in `q`: 5, or >3.' })
  rating?: string;

  @TextField({ ...FILTER, description: 'A part of the name of a LoRA.' })
  lora?: string;

  @TextField({ ...FILTER, description: 'A part of the name of the sampler.' })
  sampler?: string;

  @TextField({ ...FILTER, description: 'The start of a word of the file name, or of several.' })
  file?: string;

  @TextField({ ...FILTER, description: '`wide`, `tall`, `square`, or a ratio such as 16:9.' })
  shape?: string;

  @TextField({ ...FILTER, description: 'Width and height: 832x1216.' })
  size?: string;

  @TextField({ ...FILTER, description: 'A day or a month, in `timeZone`.' })
  on?: string;

  @TextField({ ...FILTER, description: 'Only before this day or time.' })
  before?: string;

  @TextField({ ...FILTER, description: 'Only after this day or time.' })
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
