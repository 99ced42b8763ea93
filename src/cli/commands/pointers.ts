// A label and the current iteration both point at one iteration, and can be moved to another.
import type { RollbackDto } from '../../sessions/dto/iteration.dto.js';
import type { LabelMoveDto } from '../../sessions/dto/label.dto.js';
import { REFERENCE, sessionCommand } from '../command.js';
import { iterationLines } from '../iteration-lines.js';
import { paint } from '../terminal.js';

const label = sessionCommand('label', 'name an iteration, so that @<label> refers to it')
  .argument('<reference>', REFERENCE)
  .argument('<label>', "lower-case letters, digits and '-'")
  .replies(async (session, reference: string, name: string) => {
    const index = await session.indexOf(reference);
    const path = `/labels/${encodeURIComponent(name.replace(/^@/, ''))}`;
    const data = await session.call<LabelMoveDto>('PUT', path, { iterationIndex: index });
    const was = previousNote(data.previousIndex, index);
    return { data, lines: [`${paint('cyan', `@${data.label}`)} is on #${index}${was}.`] };
  });

const rollback = sessionCommand(
  'rollback',
  'make an earlier iteration current, so that the next one branches from it',
)
  .argument('<reference...>', REFERENCE)
  .replies(async (session, words: string[]) => {
    const index = await session.indexOf(words.join(' '));
    const data = await session.call<RollbackDto>('POST', '/rollback', { iterationIndex: index });
    const was = previousNote(data.previousIndex, index);
    const outcome = `#${index} is current${was}. The next iteration goes on from here:`;
    return { data, lines: [outcome, '', ...iterationLines(data.iteration)] };
  });

export const pointerCommands = [label, rollback];

function previousNote(previous: number | null, now: number): string {
  return previous === null || previous === now ? '' : ` (before: #${previous})`;
}
