import type { Iteration } from '../sessions/iterations/iteration.js';
import type { AlternativeDto, ResolutionDto } from './dto/resolution.dto.js';

type Shown = Pick<Iteration, 'index' | 'prompt' | 'dimensions' | 'timestamp' | 'rating'>;

export function resolved(
  referenceType: ResolutionDto['referenceType'],
  { index, prompt, dimensions, timestamp }: Shown,
  understood: string,
  alternatives: AlternativeDto[] = [],
): ResolutionDto {
  return {
    resolvedIndex: index,
    referenceType,
    iteration: { index, prompt, dimensions, timestamp: timestamp.toISOString() },
    ambiguous: alternatives.length > 0,
    alternatives,
    understood,
  };
}

export function alternative(
  { index, prompt, timestamp, rating }: Shown,
  matchScore: number,
): AlternativeDto {
  return { index, prompt, timestamp: timestamp.toISOString(), rating, matchScore };
}
