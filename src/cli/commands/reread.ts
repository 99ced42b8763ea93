import { Command } from 'commander';
import type { FieldChangeDto, RereadDto, RereadItemDto } from '../../library/reread/reread.dto.js';
import { callApi } from '../../platform/client/call-api.js';
import { asOneAction } from '../../platform/client/connection.js';
import { API, sessionPath } from '../../platform/http/api-path.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { SessionPageDto } from '../../sessions/dto/session.dto.js';
import { JSON_OUTPUT } from '../arguments.js';
import type { Service } from '../service.js';
import { paint, printable, shortened, warningLine } from '../terminal.js';
import { type Reply, withReply } from '../with-service.js';

type RereadItem = RereadItemDto & { sessionId: string };

export const rereadCommand = new Command('reread')
  .description("show what today's readers find in stored files, and with --apply store it")
  .argument('[session]', "the session's id; every session when left out")
  .option('--apply', 'make the changes')
  .option('--overwrite', 'also replace prompts and settings that version 0.1 stored')
  .option(...JSON_OUTPUT)
  .action(withReply(reread));

async function reread(
  service: Service,
  sessionId: string | undefined,
  { apply = false, overwrite, json }: { apply?: boolean; overwrite?: boolean; json?: boolean },
): Promise<Reply> {
  const sessions =
    sessionId === undefined
      ? (await service.list<SessionPageDto>(`${API}/sessions`, Infinity)).items
      : [{ id: sessionId }];
  const items: RereadItem[] = [];
  let examined = 0;
  const connection = asOneAction(service.connection);
  for (const { id } of sessions) {
    let cursor: string | null = null;
    do {
      const path = `${sessionPath(id)}/rereads`;
      const page: RereadDto = await callApi(connection, 'POST', path, { apply, overwrite, cursor });
      const found = page.items.map((item) => ({ sessionId: id, ...item }));
      if (!json) for (const line of found.flatMap(itemLines)) console.log(line);
      items.push(...found);
      examined += page.examined;
      cursor = page.nextCursor;
    } while (cursor !== null);
  }
  return { data: { applied: apply, examined, items }, lines: outcomeLines(examined, items, apply) };
}

function itemLines({ sessionId, index, changes, withheld, warnings }: RereadItem): string[] {
  return [
    `${paint('bold', sessionId)}  ${paint('yellow', `#${index}`)}`,
    ...changes.map((change) => `    ${changeLine(change)}`),
    ...withheld.map((change) => `    ${paint('dim', `with --overwrite, ${changeLine(change)}`)}`),
    ...warnings.map((warning) => `    ${warningLine(warning)}`),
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
  const read = `Read ${formatCount(examined, 'file')}: ${changed === 0 ? 'nothing to change.' : `${formatCount(changed, 'iteration')} ${outcome}`}`;
  const leftAlone = `Left alone in ${formatCount(withheld, 'iteration')}: what a person may have given. --overwrite replaces it.`;
  return withheld > 0 ? [read, leftAlone] : [read];
}
