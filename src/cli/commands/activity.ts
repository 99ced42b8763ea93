import type { ActionDto, ActivityDto } from '../../sessions/activity/activity.dto.js';
import { command } from '../command.js';
import { formatTime, listRemark } from '../iteration-lines.js';
import { paint, printable } from '../terminal.js';

export const activityCommand = command(
  'activity',
  'list what was done to the library, newest first',
)
  .argument('[session]', "a session's id, to list only what changed it")
  .limit(20)
  .replies(async (service, sessionId: string | undefined, { limit }: { limit: number }) => {
    const data = await service.list<ActivityDto>('/activity', limit, { sessionId });
    const remark = listRemark(
      data,
      `Nothing was done${sessionId ? ` to '${sessionId}'` : ''} lately.`,
    );
    return { data, lines: data.items.map(actionLine), remark };
  });

export function actionLine({ id, at, summary, undoneBy }: ActionDto): string {
  const undone = undoneBy === null ? [] : [paint('dim', `(undone by ${undoneBy})`)];
  return [paint('yellow', String(id)), formatTime(at), printable(summary), ...undone].join('  ');
}
