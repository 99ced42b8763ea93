import { Command } from 'commander';
import { sessionPath } from '../../platform/http/api-path.js';
import type { RollbackDto } from '../../sessions/dto/iteration.dto.js';
import { JSON_OUTPUT, REFERENCE, SESSION } from '../arguments.js';
import { iterationLines, previousNote } from '../iteration-lines.js';
import { withReply } from '../with-service.js';

export const rollbackCommand = new Command('rollback')
  .description('make an earlier iteration current, so that the next one branches from it')
  .argument(...SESSION)
  .argument('<reference...>', REFERENCE)
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, sessionId: string, words: string[]) => {
      const index = await service.indexOf(sessionId, words.join(' '));
      const path = `${sessionPath(sessionId)}/rollback`;
      const data = await service.call<RollbackDto>('POST', path, { iterationIndex: index });
      const was = previousNote(data.previousIndex, index);
      const outcome = `#${index} is current${was}. The next iteration goes on from here:`;
      return { data, lines: [outcome, '', ...iterationLines(data.iteration)] };
    }),
  );
