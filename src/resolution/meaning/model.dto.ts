import { ApiProperty } from '@nestjs/swagger';
import { DEFAULT_MODEL } from '../../platform/config/settings.js';
import { MODEL_STATES } from './embedder.service.js';

export class ModelDto {
  @ApiProperty({ type: String, nullable: true, example: DEFAULT_MODEL })
  name!: string | null;

  @ApiProperty({ enum: MODEL_STATES, example: 'ready' })
  state!: (typeof MODEL_STATES)[number];

  @ApiProperty({ type: String, nullable: true, example: null, description: 'Why it is not ready.' })
  problem!: string | null;
}
