import type {
  FieldChangeDto,
  RereadDto,
  RereadItemDto,
} from '../../../library/reread/reread.dto.js';
import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { formatCount } from '../../../platform/common/format-count.js';
import { API, sessionPath } from '../../../platform/http/api-path.js';
import type { SessionPageDto } from '../../../sessions/dto/session.dto.js';
import { paint, printable, shortened } from '../../terminal.js';
import { show, withService, type OutputOptions } from '../../with-service.js';
import { getList } from '../history/queries.js';

type RereadOptions = OutputOptions & { apply?: boolean; overwrite?: boolean };
type RereadItem = RereadItemDto & { sessionId: string };

export function reread(sessionId: string | undefined, options: RereadOptions): Promise<void> {
  return withService(options, async (service) => {
    const { apply = false, overwrite, json } = options;
    const items: RereadItem[] = [];
    let examined = 0;
    for (const id of sessionId === undefined ? await sessionIds(service) : [sessionId]) {
      let cursor: string | null = null;
      do {
        const path = `${sessionPath(id)}/rereads`;
        const page: RereadDto = await callApi(service, 'POST', path, { apply, overwrite, cursor });
        const found = page.items.map((item) => ({ sessionId: id, ...item }));
        if (!json) show(options, page, found.flatMap(itemLines));
        items.push(...found);
        examined += page.examined;
        cursor = page.nextCursor;
      } while (cursor !== null);
    }
    show(options, { applied: apply, examined, items }, outcomeLines(examined, items, apply));
  });
}

async function sessionIds(service: Connection): Promise<string[]> {
  const { items } = await getList<SessionPageDto>(service, `${API}/sessions`, {}, Infinity);
  return items.map(({ id }) => id);
}

function itemLines({ sessionId, index, changes, withheld, warnings }: RereadItem): string[] {
  return [
    `${paint('bold', sessionId)}  ${paint('yellow', `#${index}`)}`,
    ...changes.map((change) => `    ${changeLine(change)}`),
    ...withheld.map((change) => `    ${paint('dim', `with --overwrite, ${changeLine(change)}`)}`),
    ...warnings.map((warning) => `    ${paint('yellow', `Warning: ${warning}`)}`),
  ];
}

function changeLine({ field, from, to }: FieldChangeDto): string {
  const text = (value: unknown): string =>
    value === null ? 'none' : shortened(JSON.stringify(value));
  return printable(`${field}: ${text(from)} → ${text(to)}`);
}

function outcomeLines(examined: number, items: RereadItem[], applied: boolean): string[] {
  const changed = items.filter(({ changes }) => changes.length > 0).length;
  const withheld = items.filter((item) => item.withheld.length > 0).length;
  const outcome = applied ? 'changed.' : 'would change. Add --apply to do it.';
  return [
    `Read ${formatCount(examined, 'file')}: ${changed === 0 ? 'nothing to change.' : `${formatCount(changed, 'iteration')} ${outcome}`}`,
    ...(withheld > 0
      ? [
          `Left alone in ${formatCount(withheld, 'iteration')}: what a person may have given. --overwrite replaces it.`,
        ]
      : []),
  ];
}
