import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';

const SEGMENT_OPS = ['equal', 'removed', 'added'] as const;
const KEPT_KINDS = ['moved', 'reweighted'] as const;

export class PromptDiffDto {
  @ApiProperty({ type: [String], example: ['oil painting'] })
  added!: string[];

  @ApiProperty({ type: [String], example: ['4k'] })
  removed!: string[];

  @ApiProperty({
    type: [String],
    example: ['noon → sunset'],
    description: 'Each replacement or reordering, as `old → new`.',
  })
  modified!: string[];
}

export class KeptWordsDto {
  @ApiProperty({ type: String, enum: KEPT_KINDS })
  kind!: (typeof KEPT_KINDS)[number];

  @ApiProperty({ type: 'integer', example: 2, description: "In the segment's UTF-16 code units." })
  start!: number;

  @ApiProperty({ type: 'integer', example: 11, description: 'Just past the last of them.' })
  end!: number;
}

export class SegmentDto {
  @ApiProperty({ type: String, enum: SEGMENT_OPS })
  op!: (typeof SEGMENT_OPS)[number];

  @ApiProperty({ example: 'a lighthouse on a cliff, ' })
  text!: string;

  @ApiPropertyOptional({
    type: [KeptWordsDto],
    description: 'Where in a changed segment stand words that only moved or took another weight.',
  })
  kept?: KeptWordsDto[];
}

export class WeightChangeDto {
  @ApiProperty({ example: 'fog' })
  term!: string;

  @ApiProperty({ example: 1.1 })
  from!: number;

  @ApiProperty({ example: 1.4 })
  to!: number;
}

export class PromptDetailDto {
  @ApiProperty({
    type: [SegmentDto],
    description: 'Without `added` they spell the first prompt; without `removed`, the second.',
  })
  segments!: SegmentDto[];

  @ApiProperty({ type: [String], example: [], description: 'Phrases that changed place.' })
  moved!: string[];

  @ApiProperty({ type: [WeightChangeDto], description: 'Terms of both prompts with a new weight.' })
  weights!: WeightChangeDto[];
}
