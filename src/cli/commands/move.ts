import { Command } from 'commander';
import { sessionPath } from '../../platform/http/api-path.js';
import type { MoveDto } from '../../sessions/curation/curation.dto.js';
import { JSON_OUTPUT, SELECTION, SESSION } from '../arguments.js';
import { describeIndices, selectedIndices } from '../selection.js';
import { warningLine } from '../terminal.js';
import { withReply } from '../with-service.js';

export const moveCommand = new Command('move')
  .description('move iterations to the end of another session, to merge or split sessions')
  .argument(...SESSION)
  .argument('<iterations...>', SELECTION)
  .requiredOption('--to <session>', 'the other session, which is made if it is new')
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, sessionId: string, selections: string[], { to }: { to: string }) => {
      const indices = await selectedIndices(service, sessionId, selections);
      const path = `${sessionPath(sessionId)}/moves`;
      const data = await service.call<MoveDto>('POST', path, { indices, to });
      const moved = describeIndices(data.moved.map(({ from }) => from));
      const where = data.sessionCreated ? `the new session ${data.to}` : data.to;
      const [first, last] = [data.moved.at(0)?.to, data.moved.at(-1)?.to].map(String);
      const places = first === last ? `#${first}` : `#${first} to #${last}`;
      const outcome = `Moved ${moved} to ${where}, as ${places}.`;
      return { data, lines: [outcome, ...data.warnings.map(warningLine)] };
    }),
  );
