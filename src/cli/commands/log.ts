import type { TimelineDto } from '../../comparison/history/timeline.dto.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { SessionPageDto } from '../../sessions/dto/session.dto.js';
import type { Service, Session } from '../api.js';
import { command, type Reply } from '../command.js';
import { fieldLine, formatTime, headline, listRemark, promptLine } from '../iteration-lines.js';
import { paint, printable, shortened } from '../terminal.js';

export const logCommand = command(
  'log',
  "list a session's iterations, newest first; with no session, list the sessions",
)
  .argument('[session]', "the session's id")
  .limit(50)
  .replies((service, id: string | undefined, { limit }: { limit: number }) =>
    id === undefined ? listSessions(service, limit) : listIterations(service.session(id), limit),
  );

async function listSessions(service: Service, limit: number): Promise<Reply> {
  const data = await service.list<SessionPageDto>('/sessions', limit);
  const width = data.items.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  const lines = data.items.map(({ id, name, iterationCount, erasedCount, updatedAt }) =>
    [
      paint('bold', id.padEnd(width)),
      formatTime(updatedAt),
      formatCount(iterationCount - erasedCount, 'iteration'),
      ...(name === id ? [] : [printable(name)]),
    ].join('  '),
  );
  return { data, lines, remark: listRemark(data, "No sessions yet; try 'pentimento import'.") };
}

async function listIterations(session: Session, limit: number): Promise<Reply> {
  const data = await session.list<TimelineDto>('/iterations', limit, { order: 'desc' });
  const lines = data.items.flatMap((iteration) => {
    const { index, parentIndex, prompt, note, change } = iteration;
    const current = index === data.currentIndex ? `  ${paint('green', '(current)')}` : '';
    const from = parentIndex === null || parentIndex === index - 1 ? '' : `from #${parentIndex}: `;
    return [
      headline(iteration) + current,
      promptLine(shortened(prompt)),
      ...(note ? [fieldLine('note', shortened(note))] : []),
      `    ${paint('dim', shortened(`↳ ${from}${change}`))}`,
    ];
  });
  return { data, lines, remark: listRemark(data, 'The session has no iterations yet.') };
}
