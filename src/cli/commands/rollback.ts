import type { RollbackDto } from '../../sessions/dto/iteration.dto.js';
import { REFERENCE, sessionCommand } from '../command.js';
import { iterationLines, previousNote } from '../iteration-lines.js';

export const rollbackCommand = sessionCommand(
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
