import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { INPUT_ROLES, type InputRole } from '../../generators/provenance.js';
import type { JsonObject, JsonValue } from '../../platform/text/json.js';
import { InputDto } from '../../sessions/dto/iteration.dto.js';
import { ANY_VALUE } from '../history/trace.dto.js';
import { PromptDiffDto } from './prompt-diff.dto.js';

const WEIGHT = { type: Number, nullable: true, description: 'Its weight; null if it is not used.' };

export class LoraChangeDto {
  @ApiProperty({ example: 'ink.safetensors' })
  name!: string;

  @ApiProperty({ ...WEIGHT, example: 0.6 })
  from!: number | null;

  @ApiProperty({ ...WEIGHT, example: 0.8 })
  to!: number | null;

  @ApiPropertyOptional({
    type: 'object',
    additionalProperties: true,
    example: { clipWeight: { from: 1, to: 0.2 } },
    description: '`{from, to}` for each of its other settings that changed.',
  })
  settings?: Record<string, { from: JsonValue; to: JsonValue }>;
}

export class InputChangeDto {
  @ApiProperty({ enum: INPUT_ROLES })
  role!: InputRole;

  @ApiProperty({ type: InputDto, nullable: true })
  from!: InputDto | null;

  @ApiProperty({ type: InputDto, nullable: true })
  to!: InputDto | null;
}

export class NodeNameDto {
  @ApiProperty({ example: 'KSampler', description: "The node's type." })
  node!: string;

  @ApiProperty({ type: String, nullable: true })
  title!: string | null;

  @ApiPropertyOptional({
    type: 'integer',
    description: 'Among several of this type and title: which one, from 1, in running order.',
  })
  nth?: number;
}

export class NodeSummaryDto extends NodeNameDto {
  @ApiProperty({ type: 'object', selfRequired: true, additionalProperties: true })
  values!: JsonObject;
}

const WORKFLOW_CHANGE_KINDS = ['changed', 'added', 'removed', 'rewired'] as const;
const SIDE = 'A value, the node that feeds the input, or the values of a whole node.';

export class WorkflowChangeDto extends NodeNameDto {
  @ApiProperty({ enum: WORKFLOW_CHANGE_KINDS })
  kind!: (typeof WORKFLOW_CHANGE_KINDS)[number];

  @ApiProperty({ type: String, nullable: true, description: 'Null for the node as a whole.' })
  input!: string | null;

  @ApiProperty({ ...ANY_VALUE, description: SIDE })
  from!: JsonValue;

  @ApiProperty({ ...ANY_VALUE, description: SIDE })
  to!: JsonValue;

  @ApiPropertyOptional({ description: 'When both are long texts: the phrases that changed.' })
  textDiff?: PromptDiffDto;

  @ApiPropertyOptional({ type: [NodeSummaryDto], description: 'Nodes that came with this edit.' })
  nodesAdded?: NodeSummaryDto[];

  @ApiPropertyOptional({ type: [NodeSummaryDto], description: 'Nodes that went with this edit.' })
  nodesRemoved?: NodeSummaryDto[];
}
