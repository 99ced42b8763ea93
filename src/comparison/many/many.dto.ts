import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Field, Rule, type FieldOptions } from '../../platform/input/fields.js';
import type { JsonObject } from '../../platform/text/json.js';
import { referenceFault } from '../../resolution/dto/resolution.dto.js';
import { DifferencesDto } from '../dto/differences.dto.js';

export const [MIN_REFERENCES, MAX_REFERENCES] = [2, 16];
const REFERENCE_TYPES = [{ type: 'string' }, { type: 'number' }];

export type Reference = string | number;

export function ReferencesField(options: FieldOptions): PropertyDecorator {
  const items = { anyOf: REFERENCE_TYPES };
  return Field(
    { type: 'array', items, minItems: MIN_REFERENCES, maxItems: MAX_REFERENCES, ...options },
    Rule('isReferences', (value) =>
      Array.isArray(value) && value.length >= MIN_REFERENCES && value.length <= MAX_REFERENCES
        ? value.map(referenceFault).find(Boolean)
        : `must list ${MIN_REFERENCES} to ${MAX_REFERENCES} references`,
    ),
  );
}

export class ManyQuery {
  @ReferencesField({
    description:
      'Once for each iteration, as for `resolve`. `session:castle 3` is in another session.',
    example: ['0', 'sunset', 'latest'],
  })
  reference!: Reference[];
}

export class SheetQuery extends ManyQuery {
  @Field(
    {
      optional: true,
      type: 'array',
      items: { type: 'string' },
      description:
        'Once for each caption: a name from `varying`, `rating` or `note`; or only `none`. By default, three things that vary.',
      example: ['prompt'],
    },
    Rule('isNames', (value) =>
      [value].flat().every((name) => typeof name === 'string') ? undefined : 'must be text',
    ),
  )
  caption?: string | string[];
}

export class ManyItemDto {
  @ApiProperty({ oneOf: REFERENCE_TYPES, example: 'sunset', description: 'As it was given.' })
  reference!: Reference;

  @ApiProperty({ example: 'demo' })
  sessionId!: string;

  @ApiProperty({ type: 'integer', example: 2 })
  index!: number;

  @ApiProperty({
    type: 'object',
    selfRequired: true,
    additionalProperties: true,
    description: 'Its value for each name in `varying`; null where it has none.',
    example: { 'prompt: noon | sunset': 'sunset', steps: 30 },
  })
  values!: JsonObject;

  @ApiPropertyOptional({
    type: 'integer',
    description: 'If it is rated: -1 (rejected), or 1 to 5.',
  })
  rating?: number;

  @ApiPropertyOptional({ description: 'If it has one.' })
  note?: string;

  @ApiPropertyOptional({ description: 'True if the reference fits others too, or only weakly.' })
  ambiguous?: boolean;

  @ApiPropertyOptional({
    type: 'integer',
    isArray: true,
    description: 'When ambiguous: the others.',
  })
  alternatives?: number[];
}

export class ManyDto {
  @ApiProperty({
    type: [ManyItemDto],
    description: 'In the order of the references, less the erased.',
  })
  items!: ManyItemDto[];

  @ApiProperty({ type: [String], example: ['prompt: noon | sunset', 'steps'] })
  varying!: string[];

  @ApiPropertyOptional({ description: 'With two references: from the first to the second.' })
  differences?: DifferencesDto;

  @ApiProperty({ type: [String], example: [] })
  warnings!: string[];

  @ApiPropertyOptional({
    description: 'The page that shows them, whenever a server is listening.',
    example: 'http://127.0.0.1:3000/sessions/demo?many=0,2,5',
  })
  viewUrl?: string;
}
