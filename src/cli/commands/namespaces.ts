import type { NamespaceDto, NamespacePageDto } from '../../library/namespaces/namespace.dto.js';
import { formatBytes } from '../../platform/limits.js';
import { formatCount } from '../../platform/text/format-count.js';
import { command } from '../command.js';
import { listRemark } from '../iteration-lines.js';

const lineOf = ({ name, sessions, iterations, bytes }: NamespaceDto): string =>
  `${name}: ${formatCount(sessions, 'session')}, ${formatCount(iterations, 'iteration')}, ${formatBytes(bytes)}`;

export const namespacesCommand = command(
  'namespaces',
  "list an application's namespaces, or remove one",
)
  .option('--remove <name>', 'remove it for good, with its trash, and revoke its keys')
  .limit(50)
  .replies(async (service, { remove, limit }: { remove?: string; limit: number }) => {
    if (remove !== undefined) {
      const path = `/namespaces/${encodeURIComponent(remove)}`;
      const data = await service.call<NamespaceDto>('DELETE', path);
      return { data, lines: [`Removed ${lineOf(data)}.`] };
    }
    const data = await service.list<NamespacePageDto>('/namespaces', limit);
    return { data, lines: data.items.map(lineOf), remark: listRemark(data, 'There are none.') };
  });
