import { Command } from 'commander';
import type { NamespaceDto, NamespacePageDto } from '../../library/namespaces/namespace.dto.js';
import { API } from '../../platform/http/api-path.js';
import { formatBytes } from '../../platform/limits.js';
import { formatCount } from '../../platform/text/format-count.js';
import { JSON_OUTPUT, limitOption } from '../arguments.js';
import { listRemark } from '../iteration-lines.js';
import { withReply } from '../with-service.js';

const PATH = `${API}/namespaces`;

const lineOf = ({ name, sessions, iterations, bytes }: NamespaceDto): string =>
  `${name}: ${formatCount(sessions, 'session')}, ${formatCount(iterations, 'iteration')}, ${formatBytes(bytes)}`;

export const namespacesCommand = new Command('namespaces')
  .description("list an application's namespaces, or remove one")
  .option('--remove <name>', 'remove it for good, with its trash, and revoke its keys')
  .addOption(limitOption(50))
  .option(...JSON_OUTPUT)
  .action(
    withReply(async (service, { remove, limit }: { remove?: string; limit: number }) => {
      if (remove !== undefined) {
        const path = `${PATH}/${encodeURIComponent(remove)}`;
        const data = await service.call<NamespaceDto>('DELETE', path);
        return { data, lines: [`Removed ${lineOf(data)}.`] };
      }
      const data = await service.list<NamespacePageDto>(PATH, limit);
      return { data, lines: data.items.map(lineOf), remark: listRemark(data, 'There are none.') };
    }),
  );
