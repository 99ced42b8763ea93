import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { JsonValue } from '../../platform/text/json.js';
import { PromptDetailDto, PromptDiffDto } from './prompt-diff.dto.js';
import { InputChangeDto, LoraChangeDto, WorkflowChangeDto } from './recipe-changes.dto.js';
import { VisualDto } from './visual.dto.js';

class SideChangeDto {
  @ApiProperty({ type: 'integer', example: 512 })
  from!: number;

  @ApiProperty({ type: 'integer', example: 768 })
  to!: number;
}

class DimensionsDetailDto {
  @ApiProperty()
  width!: SideChangeDto;

  @ApiProperty()
  height!: SideChangeDto;
}

export class PathStepDto {
  @ApiProperty({ type: 'integer', example: 2 })
  index!: number;

  @ApiProperty({ example: 'applied "make the sky darker"', description: 'As in the timeline.' })
  change!: string;
}

export class PathDto {
  @ApiProperty({
    type: 'integer',
    nullable: true,
    example: 0,
    description: 'The nearest iteration that both come from, which may be one of them.',
  })
  ancestorIndex!: number | null;

  @ApiProperty({ type: [PathStepDto], description: 'From the first back to the ancestor.' })
  undone!: PathStepDto[];

  @ApiProperty({ type: [PathStepDto], description: 'From the ancestor on to the second.' })
  applied!: PathStepDto[];

  @ApiPropertyOptional({ description: 'True when steps near the ancestor are left out.' })
  truncated?: boolean;
}

const SIDE_VALUE = { description: 'Any JSON value; null on the side that lacks the path.' };

export class DifferencesDto {
  @ApiProperty({ description: 'Whether the two strings differ at all.' })
  promptChanged!: boolean;

  @ApiProperty()
  promptDiff!: PromptDiffDto;

  @ApiProperty()
  dimensionsChanged!: boolean;

  @ApiProperty({ description: 'Filled whether or not they changed.' })
  dimensionsDetail!: DimensionsDetailDto;

  @ApiProperty()
  parametersChanged!: boolean;

  @ApiProperty({
    type: 'object',
    selfRequired: true,
    additionalProperties: {
      type: 'object',
      required: ['from', 'to'],
      properties: { from: SIDE_VALUE, to: SIDE_VALUE },
    },
    description: 'The changed settings only, by dotted path.',
    example: { steps: { from: 20, to: 30 }, 'lora.strength': { from: 0.6, to: 0.9 } },
  })
  parametersDetail!: Record<string, { from: JsonValue; to: JsonValue }>;

  @ApiProperty()
  promptDetail!: PromptDetailDto;

  @ApiPropertyOptional({ description: 'When `parameters.negativePrompt` changed.' })
  negativePromptDiff?: PromptDiffDto;

  @ApiProperty({ type: [String], example: [], description: 'Paths that the first lacks.' })
  parametersAdded!: string[];

  @ApiProperty({ type: [String], example: [], description: 'Paths that the second lacks.' })
  parametersRemoved!: string[];

  @ApiProperty({ type: [LoraChangeDto], example: [] })
  loraChanges!: LoraChangeDto[];

  @ApiPropertyOptional({
    type: [WorkflowChangeDto],
    description: 'When both files hold a graph: one entry for each edit to what feeds the picture.',
  })
  workflowChanges?: WorkflowChangeDto[];

  @ApiProperty({ type: [InputChangeDto], example: [], description: 'The pictures that went in.' })
  inputChanges!: InputChangeDto[];

  @ApiPropertyOptional({ description: 'When `revisedPrompt` changed.' })
  revisedPromptDiff?: PromptDiffDto;

  @ApiPropertyOptional({ description: 'Within a session: the steps from the first to the second.' })
  path?: PathDto;

  @ApiProperty({ example: 'Replaced "noon" with "sunset"; steps 20 → 30.' })
  summary!: string;

  @ApiProperty({
    type: [String],
    example: [],
    description: 'What could mislead, such as a seed that changed along with the prompt.',
  })
  warnings!: string[];

  @ApiPropertyOptional({ description: 'With `visual=true`, when both iterations have an image.' })
  visual?: VisualDto;
}
