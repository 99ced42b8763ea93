import { callApi } from '../../../platform/client/call-api.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import type { RollbackDto } from '../../../sessions/dto/iteration.dto.js';
import type { LabelMoveDto } from '../../../sessions/dto/label.dto.js';
import { paint } from '../../terminal.js';
import { type OutputOptions, show, withService } from '../../with-service.js';
import { iterationLines } from './iteration-lines.js';
import { resolveUnambiguously } from './queries.js';

export function label(
  sessionId: string,
  reference: string,
  name: string,
  options: OutputOptions,
): Promise<void> {
  return withService(options, async (service) => {
    const iterationIndex = await resolveUnambiguously(service, sessionId, reference);
    const path = `${sessionPath(sessionId)}/labels/${encodeURIComponent(name.replace(/^@/, ''))}`;
    const move = await callApi<LabelMoveDto>(service, 'PUT', path, { iterationIndex });
    const was = previousNote(move.previousIndex, iterationIndex);
    show(options, move, [`${paint('cyan', `@${move.label}`)} is on #${iterationIndex}${was}.`]);
  });
}

export function rollBack(
  sessionId: string,
  words: string[],
  options: OutputOptions,
): Promise<void> {
  return withService(options, async (service) => {
    const iterationIndex = await resolveUnambiguously(service, sessionId, words.join(' '));
    const path = `${sessionPath(sessionId)}/rollback`;
    const rollback = await callApi<RollbackDto>(service, 'POST', path, { iterationIndex });
    const was = previousNote(rollback.previousIndex, iterationIndex);
    show(options, rollback, [
      `#${iterationIndex} is current${was}. The next iteration goes on from here:`,
      '',
      ...iterationLines(rollback.iteration),
    ]);
  });
}

function previousNote(previous: number | null, now: number): string {
  return previous === null || previous === now ? '' : ` (before: #${previous})`;
}
