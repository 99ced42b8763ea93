import { ApiProperty } from '@nestjs/swagger';
import { TextField } from '../../platform/input/fields.js';
import { SESSION_ID } from '../../sessions/session-id.js';

export class FacetsQuery {
  @TextField({ optional: true, shape: SESSION_ID, description: 'Only this session.' })
  sessionId?: string;
}

export class FacetValueDto {
  @ApiProperty({ example: 'flux1-dev', description: 'As it was recorded.' })
  name!: string;

  @ApiProperty({ type: 'integer', example: 12, description: 'How many iterations have it.' })
  count!: number;
}

export class FacetsDto {
  @ApiProperty({ type: [FacetValueDto] })
  models!: FacetValueDto[];

  @ApiProperty({ type: [FacetValueDto] })
  loras!: FacetValueDto[];

  @ApiProperty({ type: [FacetValueDto] })
  samplers!: FacetValueDto[];

  @ApiProperty({ description: 'Whether a list was cut to its 1,000 commonest names.' })
  truncated!: boolean;
}
