import { Command } from 'commander';
import { API } from '../../platform/http/api-path.js';
import { formatBytes } from '../../platform/limits.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { TrashDto, TrashSizeDto } from '../../sessions/activity/activity.dto.js';
import { actionLine } from '../action-lines.js';
import { JSON_OUTPUT, limitOption } from '../arguments.js';
import { listRemark } from '../iteration-lines.js';
import { paint } from '../terminal.js';
import { withReply } from '../with-service.js';

const sizeOf = ({ iterations, bytes }: TrashSizeDto): string =>
  `${formatCount(iterations, 'iteration')}, ${formatBytes(bytes)}`;

export const trashCommand = new Command('trash')
  .description('list what can still be brought back, and its size')
  .option('--empty', 'drop all of it for good')
  .addOption(limitOption(50))
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, { empty, limit }: { empty?: boolean; limit: number }) => {
      if (empty) {
        const data = await service.call<TrashSizeDto>('DELETE', `${API}/trash`);
        return { data, lines: [`Emptied the trash: ${sizeOf(data)}.`] };
      }
      const data = await service.list<TrashDto>(`${API}/trash`, limit);
      const lines = data.items.map((item) => `${actionLine(item)}  ${paint('dim', sizeOf(item))}`);
      if (lines.length > 0)
        lines.push(`In all ${sizeOf(data)}. 'pentimento undo <id>' brings one back.`);
      return { data, lines, remark: listRemark(data, 'The trash is empty.') };
    }),
  );
