import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import { formatBytes } from '../../platform/limits.js';
import { formatCount } from '../../platform/text/format-count.js';
import type {
  ActionDto,
  ActivityDto,
  TrashDto,
  TrashSizeDto,
} from '../../sessions/activity/activity.dto.js';
import type { Service } from '../api.js';
import { command } from '../command.js';
import { formatTime, listRemark } from '../iteration-lines.js';
import { paint, printable } from '../terminal.js';

const activity = command('activity', 'list what was done to the library, newest first')
  .argument('[session]', "a session's id, to list only what changed it")
  .limit(20)
  .replies(async (service, sessionId: string | undefined, { limit }: { limit: number }) => {
    const data = await service.list<ActivityDto>('/activity', limit, { sessionId });
    const remark = listRemark(data, 'Nothing was done lately.');
    return { data, lines: data.items.map(actionLine), remark };
  });

const undo = command('undo', 'take an action back; undoing an undo does it again')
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

const trash = command('trash', 'list what can still be brought back, and its size')
  .option('--empty', 'drop all of it for good')
  .limit(50)
  .replies(async (service, { empty, limit }: { empty?: boolean; limit: number }) => {
    if (empty) {
      const data = await service.call<TrashSizeDto>('DELETE', '/trash');
      return { data, lines: [`Emptied the trash: ${sizeOf(data)}.`] };
    }
    const data = await service.list<TrashDto>('/trash', limit);
    const lines = data.items.map((item) => `${actionLine(item)}  ${paint('dim', sizeOf(item))}`);
    if (lines.length > 0)
      lines.push(`In all ${sizeOf(data)}. 'pentimento undo <id>' brings one back.`);
    return { data, lines, remark: listRemark(data, 'The trash is empty.') };
  });

export const activityCommands = [activity, undo, trash];

async function newestUndoable(service: Service): Promise<number> {
  for await (const { id, kind, undoneBy } of service.each<ActionDto>('/activity')) {
    if (kind !== 'undo' && undoneBy === null) return id;
  }
  throw new PentimentoError('NOT_FOUND', 'There is nothing to undo.');
}

function actionLine({ id, at, summary, undoneBy }: ActionDto): string {
  const undone = undoneBy === null ? [] : [paint('dim', `(undone by ${undoneBy})`)];
  return [paint('yellow', String(id)), formatTime(at), printable(summary), ...undone].join('  ');
}

const sizeOf = ({ iterations, bytes }: TrashSizeDto): string =>
  `${formatCount(iterations, 'iteration')}, ${formatBytes(bytes)}`;
