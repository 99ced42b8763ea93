import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { JsonObject, JsonValue } from '../../platform/common/json.js';
import { INPUT_ROLES, type InputRole } from '../../platform/common/provenance.js';
import { InputDto } from '../../sessions/dto/iteration.dto.js';
import type { InputChange } from '../diff/input-diff.js';
import type { LoraChange } from '../diff/lora-diff.js';
import {
  WORKFLOW_CHANGE_KINDS,
  type NodeName,
  type NodeSummary,
  type WorkflowChange,
} from '../diff/workflow/workflow-change.js';
import { ANY_VALUE } from '../history/trace.dto.js';

const WEIGHT = { type: Number, nullable: true, description: 'Its weight; null if it is not used.' };

export class LoraChangeDto implements LoraChange {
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
  settings?: LoraChange['settings'];
}

export class InputChangeDto implements InputChange {
  @ApiProperty({ enum: INPUT_ROLES })
  role!: InputRole;

  @ApiProperty({ type: InputDto, nullable: true })
  from!: InputDto | null;

  @ApiProperty({ type: InputDto, nullable: true })
  to!: InputDto | null;
}

class NodeNameDto implements NodeName {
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

class NodeSummaryDto extends NodeNameDto implements NodeSummary {
  @ApiProperty({ type: 'object', selfRequired: true, additionalProperties: true })
  values!: JsonObject;
}

const SIDE = 'A value, the node that feeds the input, or the values of a whole node.';

export class WorkflowChangeDto extends NodeNameDto implements WorkflowChange {
  @ApiProperty({ enum: WORKFLOW_CHANGE_KINDS })
  kind!: WorkflowChange['kind'];

  @ApiProperty({ type: String, nullable: true, description: 'Null for the node as a whole.' })
  input!: string | null;

  @ApiProperty({ ...ANY_VALUE, description: SIDE })
  from!: JsonValue;

  @ApiProperty({ ...ANY_VALUE, description: SIDE })
  to!: JsonValue;

  @ApiPropertyOptional({ type: [NodeSummaryDto], description: 'Nodes that came with this edit.' })
  nodesAdded?: NodeSummaryDto[];

  @ApiPropertyOptional({ type: [NodeSummaryDto], description: 'Nodes that went with this edit.' })
  nodesRemoved?: NodeSummaryDto[];
}
