import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { ActionDto } from '../../sessions/activity/activity.dto.js';
import type { Service } from '../api.js';
import { command } from '../command.js';
import { printable } from '../terminal.js';

export const undoCommand = command('undo', 'take an action back; undoing an undo does it again')
  .argument(
    '[id]',
    "from 'pentimento activity'; by default the newest that is neither undone nor an undo",
  )
  .replies(async (service, given?: string) => {
    const id = given ?? (await newestUndoable(service));
    const data = await service.call<ActionDto>('POST', `/activity/${encodeURIComponent(id)}/undo`);
    const remark = `To take this back: pentimento undo ${data.id}`;
    return { data, lines: [printable(data.summary)], remark };
  });

async function newestUndoable(service: Service): Promise<number> {
  for await (const { id, kind, undoneBy } of service.each<ActionDto>('/activity')) {
    if (kind !== 'undo' && undoneBy === null) return id;
  }
  throw new PentimentoError('NOT_FOUND', 'There is nothing to undo.');
}
