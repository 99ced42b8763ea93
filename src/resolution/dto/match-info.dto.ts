import { ApiProperty } from '@nestjs/swagger';

const MATCH_TYPES = ['exact', 'fuzzy'] as const;

export class MatchInfoDto {
  @ApiProperty({
    enum: MATCH_TYPES,
    example: 'fuzzy',
    description:
      '`exact`: the text stands in the prompt as whole words, but for case, accents and spacing.',
  })
  matchType!: (typeof MATCH_TYPES)[number];

  @ApiProperty({
    minimum: 0,
    maximum: 1,
    example: 0.95,
    description: '1 if exact. Under 0.5 is a weak match.',
  })
  matchScore!: number;
}

export function toMatchInfo(score: number): MatchInfoDto {
  return { matchType: score === 1 ? 'exact' : 'fuzzy', matchScore: score };
}
