import { Command } from 'commander';
import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { API } from '../../platform/http/api-path.js';
import type { ActionDto, ActivityDto } from '../../sessions/activity/activity.dto.js';
import { JSON_OUTPUT } from '../arguments.js';
import type { Service } from '../service.js';
import { printable } from '../terminal.js';
import { withReply } from '../with-service.js';

export const undoCommand = new Command('undo')
  .description('take an action back; undoing an undo does it again')
  .argument(
    '[id]',
    "from 'pentimento activity'; by default the newest that is neither undone nor an undo",
  )
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, given: string | undefined) => {
      const id = given ?? (await newestUndoable(service));
      const data = await service.call<ActionDto>(
        'POST',
        `${API}/activity/${encodeURIComponent(id)}/undo`,
      );
      return {
        data,
        lines: [printable(data.summary)],
        remark: `To take this back: pentimento undo ${data.id}`,
      };
    }),
  );

async function newestUndoable(service: Service): Promise<number> {
  let cursor: string | null = null;
  do {
    const page: ActivityDto = await service.get(`${API}/activity`, { cursor });
    const found = page.items.find(({ kind, undoneBy }) => kind !== 'undo' && undoneBy === null);
    if (found) return found.id;
    cursor = page.nextCursor;
  } while (cursor !== null);
  throw new PentimentoError('NOT_FOUND', 'There is nothing to undo.');
}
