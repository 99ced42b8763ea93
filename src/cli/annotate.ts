import type { AnnotationBody, AnnotationDto } from '../sessions/curation/curation.dto.js';
import type { Session } from './api.js';
import type { Reply } from './command.js';
import { describeIndices, selectedIndices } from './selection.js';

/** Annotates the selected iterations, and says what they now have. */
export async function annotate(
  session: Session,
  selection: string,
  changes: Omit<AnnotationBody, 'indices'>,
  outcome: string,
): Promise<Reply> {
  const body = { ...changes, indices: await selectedIndices(session, [selection]) };
  const data = await session.call<AnnotationDto>('PATCH', '/iterations', body);
  return { data, lines: [`${describeIndices(data.indices)}: ${outcome}.`] };
}
