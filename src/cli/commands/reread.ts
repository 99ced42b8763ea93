import type { FieldChangeDto, RereadDto, RereadItemDto } from '../../library/reread/reread.dto.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { SessionPageDto } from '../../sessions/dto/session.dto.js';
import type { Service } from '../api.js';
import { command, type Reply } from '../command.js';
import { paint, printable, shortened, warningLine } from '../terminal.js';

type RereadItem = RereadItemDto & { sessionId: string };

export const rereadCommand = command(
  'reread',
  "show what today's readers find in stored files, and with --apply store it",
)
  .argument('[session]', "the session's id; every session when left out")
  .option('--apply', 'make the changes')
  .option('--overwrite', 'also replace prompts and settings that version 0.1 stored')
  .replies(reread);

async function reread(
  service: Service,
  sessionId: string | undefined,
  { apply = false, overwrite, json }: { apply?: boolean; overwrite?: boolean; json?: boolean },
): Promise<Reply> {
  const sessions =
    sessionId === undefined
      ? (await service.list<SessionPageDto>('/sessions', Infinity)).items
      : [{ id: sessionId }];
  const items: RereadItem[] = [];
  let examined = 0;
  const action = service.asOneAction();
  for (const { id } of sessions) {
    let cursor: string | null = null;
    do {
      const body: object = { apply, overwrite, cursor };
      const page: RereadDto = await action.session(id).call('POST', '/rereads', body);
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
