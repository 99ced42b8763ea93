import { Command } from 'commander';
import { API } from '../../platform/http/api-path.js';
import type { ActivityDto } from '../../sessions/activity/activity.dto.js';
import { actionLine } from '../action-lines.js';
import { JSON_OUTPUT, limitOption } from '../arguments.js';
import { listRemark } from '../iteration-lines.js';
import { withReply } from '../with-service.js';

export const activityCommand = new Command('activity')
  .description('list what was done to the library, newest first')
  .argument('[session]', "a session's id, to list only what changed it")
  .addOption(limitOption(20))
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, sessionId: string | undefined, { limit }: { limit: number }) => {
      const data = await service.list<ActivityDto>(`${API}/activity`, limit, { sessionId });
      const remark = listRemark(data, 'Nothing was done lately.');
      return { data, lines: data.items.map(actionLine), remark };
    }),
  );
