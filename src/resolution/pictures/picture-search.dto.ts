import { ApiProperty } from '@nestjs/swagger';
import { IntegerField, TextField } from '../../platform/input/fields.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';
import { SESSION_ID } from '../../sessions/session-id.js';
import { MAX_PICTURE_HITS, RELATED } from './limits.js';

const DEFAULT_HITS = 10;

export class PictureSearchQuery {
  @TextField({ optional: true, shape: SESSION_ID, description: 'Only this session.' })
  sessionId?: string;

  @IntegerField({ optional: true, minimum: 1, maximum: MAX_PICTURE_HITS, default: DEFAULT_HITS })
  limit: number = DEFAULT_HITS;
}

export class PictureHitDto extends IterationDto {
  @ApiProperty({ example: 'demo' })
  sessionId!: string;

  @ApiProperty({
    example: 0.97,
    description: `From 0 to 1. A copy is above 0.8, and an unrelated picture below ${RELATED}.`,
  })
  similarity!: number;
}

export class PictureSearchDto {
  @ApiProperty({ type: [PictureHitDto], description: 'The most alike first.' })
  items!: PictureHitDto[];

  @ApiProperty({ type: String, nullable: true, description: 'Always null: there is one page.' })
  nextCursor!: null;

  @ApiProperty({
    type: 'integer',
    description: 'How many pictures were not looked at, as they have no thumbnail yet.',
  })
  pending!: number;
}
