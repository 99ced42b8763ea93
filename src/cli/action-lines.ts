import type { ActionDto } from '../sessions/activity/activity.dto.js';
import { formatTime } from './iteration-lines.js';
import { paint, printable } from './terminal.js';

export function actionLine({ id, at, summary, undoneBy }: ActionDto): string {
  const undone = undoneBy === null ? [] : [paint('dim', `(undone by ${undoneBy})`)];
  return [paint('yellow', String(id)), formatTime(at), printable(summary), ...undone].join('  ');
}
