import type { AnnotationBody, AnnotationDto } from '../sessions/curation/curation.dto.js';
import type { Session } from './api.js';
import type { Reply } from './command.js';
import { describeIndices } from './selection.js';

/** Annotates the iterations, and says what they now have. */
export async function annotate(
  session: Session,
  body: AnnotationBody & { indices: number[] },
  outcome: string,
): Promise<Reply> {
  const data = await session.call<AnnotationDto>('PATCH', '/iterations', body);
  return { data, lines: [`${describeIndices(data.indices)}: ${outcome}.`] };
}
