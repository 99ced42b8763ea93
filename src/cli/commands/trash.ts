import { formatBytes } from '../../platform/limits.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { TrashDto, TrashSizeDto } from '../../sessions/activity/activity.dto.js';
import { command } from '../command.js';
import { listRemark } from '../iteration-lines.js';
import { paint } from '../terminal.js';
import { actionLine } from './activity.js';

export const trashCommand = command('trash', 'list what can still be brought back, and its size')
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

const sizeOf = ({ iterations, bytes }: TrashSizeDto): string =>
  `${formatCount(iterations, 'iteration')}, ${formatBytes(bytes)}`;
