import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { PromptDetail, PromptDiff } from '../diff/prompt-diff.js';
import { KEPT_KINDS, SEGMENT_OPS, type KeptWords, type Segment } from '../diff/prompt/segments.js';
import type { WeightChange } from '../diff/prompt/weights.js';

export class PromptDiffDto implements PromptDiff {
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

class KeptWordsDto implements KeptWords {
  @ApiProperty({ type: String, enum: KEPT_KINDS })
  kind!: KeptWords['kind'];

  @ApiProperty({ type: 'integer', example: 2, description: "In the segment's UTF-16 code units." })
  start!: number;

  @ApiProperty({ type: 'integer', example: 11, description: 'Just past the last of them.' })
  end!: number;
}

class SegmentDto implements Segment {
  @ApiProperty({ type: String, enum: SEGMENT_OPS })
  op!: Segment['op'];

  @ApiProperty({ example: 'a lighthouse on a cliff, ' })
  text!: string;

  @ApiPropertyOptional({
    type: [KeptWordsDto],
    description: 'Where in a changed segment stand words that only moved or took another weight.',
  })
  kept?: KeptWordsDto[];
}

class WeightChangeDto implements WeightChange {
  @ApiProperty({ example: 'fog' })
  term!: string;

  @ApiProperty({ example: 1.1 })
  from!: number;

  @ApiProperty({ example: 1.4 })
  to!: number;
}

export class PromptDetailDto implements PromptDetail {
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
