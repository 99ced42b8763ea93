import { WEAK_SCORE } from '../matching/weights.js';
import { toMatchInfo, type AlternativeDto, type ResolutionDto } from './dto/resolution.dto.js';
import type { IterationOutline } from './places.repository.js';

export function resolved(
  referenceType: ResolutionDto['referenceType'],
  { index, prompt, dimensions, timestamp }: IterationOutline,
  alternatives: AlternativeDto[] = [],
): ResolutionDto {
  return {
    resolvedIndex: index,
    referenceType,
    iteration: { index, prompt, dimensions, timestamp: timestamp.toISOString() },
    ambiguous: alternatives.length > 0,
    alternatives,
  };
}

export function resolvedByText(
  iteration: IterationOutline,
  score: number,
  ties: IterationOutline[] = [],
): ResolutionDto {
  const alternatives = ties.map((tie) => alternative(tie, score));
  const resolution = resolved('substring', iteration, alternatives);
  resolution.iteration.matchInfo = toMatchInfo(score);
  resolution.ambiguous ||= score < WEAK_SCORE;
  return resolution;
}

export function alternative(
  { index, prompt }: IterationOutline,
  matchScore: number,
): AlternativeDto {
  return { index, prompt, matchScore };
}
