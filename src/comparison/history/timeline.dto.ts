import { ApiProperty } from '@nestjs/swagger';
import { PageOf, PageQuery } from '../../platform/http/pagination.js';
import { ChoiceField } from '../../platform/input/fields.js';
import { IterationDto } from '../../sessions/dto/iteration.dto.js';

export class TimelineQuery extends PageQuery {
  @ChoiceField(['asc', 'desc'], {
    optional: true,
    default: 'asc',
    description: 'desc is newest first.',
  })
  order: 'asc' | 'desc' = 'asc';
}

export class TimelineItemDto extends IterationDto {
  @ApiProperty({
    type: 'integer',
    nullable: true,
    description: 'Its parent, or if that was erased its nearest ancestor that was not.',
  })
  ancestorIndex!: number | null;

  @ApiProperty({ description: 'What changed from its parent, in one line.' })
  change!: string;
}

export class TimelineDto extends PageOf(TimelineItemDto) {
  @ApiProperty({ type: 'integer', nullable: true, description: "The session's current iteration." })
  currentIndex!: number | null;
}
