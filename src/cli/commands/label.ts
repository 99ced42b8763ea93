import { Command } from 'commander';
import { sessionPath } from '../../platform/http/api-path.js';
import type { LabelMoveDto } from '../../sessions/dto/label.dto.js';
import { JSON_OUTPUT, REFERENCE, SESSION } from '../arguments.js';
import { previousNote } from '../iteration-lines.js';
import { paint } from '../terminal.js';
import { withReply } from '../with-service.js';

export const labelCommand = new Command('label')
  .description('name an iteration, so that @<label> refers to it')
  .argument(...SESSION)
  .argument('<reference>', REFERENCE)
  .argument('<label>', "lower-case letters, digits and '-'")
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, sessionId: string, reference: string, name: string) => {
      const index = await service.indexOf(sessionId, reference);
      const path = `${sessionPath(sessionId)}/labels/${encodeURIComponent(name.replace(/^@/, ''))}`;
      const data = await service.call<LabelMoveDto>('PUT', path, { iterationIndex: index });
      const was = previousNote(data.previousIndex, index);
      return { data, lines: [`${paint('cyan', `@${data.label}`)} is on #${index}${was}.`] };
    }),
  );
