import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { BEST_LOOSE_SCORE, roundScore } from '../text/weights.js';

const MATCH_TYPES = ['exact', 'fuzzy'] as const;
const MATCHED_BY = ['meaning', 'revisedPrompt'] as const;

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

  @ApiPropertyOptional({
    enum: MATCHED_BY,
    description: 'Set where the words are not in the prompt.',
  })
  matchedBy?: (typeof MATCHED_BY)[number];

  @ApiPropertyOptional({
    example: 'a red sailboat',
    description: 'With `matchedBy`: what matched.',
  })
  phrase?: string;
}

export function toMatchInfo(score: number): MatchInfoDto {
  return { matchType: score === 1 ? 'exact' : 'fuzzy', matchScore: score };
}

export function byMeaning(score: number, phrase?: string): MatchInfoDto {
  const matchScore = roundScore(Math.max(0, Math.min(BEST_LOOSE_SCORE, score)));
  return { matchType: 'fuzzy', matchScore, matchedBy: 'meaning', phrase };
}
