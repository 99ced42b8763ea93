import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Field, Rule, type FieldOptions } from '../../platform/input/fields.js';
import type { JsonObject } from '../../platform/text/json.js';
import { referenceFault } from '../../resolution/dto/resolution.dto.js';
import { DifferencesDto } from '../dto/differences.dto.js';

const [MIN_REFERENCES, MAX_REFERENCES] = [2, 16];

export type Reference = string | number;

export function ReferencesField(options: FieldOptions): PropertyDecorator {
  const items = { anyOf: [{ type: 'string' }, { type: 'number' }] };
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

export class ManyItemDto {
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
  @ApiProperty({ type: [ManyItemDto], description: 'In the order of the references.' })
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
