import { Command } from 'commander';
import type { TimelineDto } from '../../comparison/history/timeline.dto.js';
import { API, sessionPath } from '../../platform/http/api-path.js';
import { formatCount } from '../../platform/text/format-count.js';
import type { SessionPageDto } from '../../sessions/dto/session.dto.js';
import { JSON_OUTPUT, limitOption } from '../arguments.js';
import { fieldLine, formatTime, headline, listRemark, promptLine } from '../iteration-lines.js';
import type { Service } from '../service.js';
import { paint, printable, shortened } from '../terminal.js';
import { type Reply, withReply } from '../with-service.js';

export const logCommand = new Command('log')
  .description("list a session's iterations, newest first; with no session, list the sessions")
  .argument('[session]', "the session's id")
  .addOption(limitOption(50))
  .option(...JSON_OUTPUT)
  .action(
    withReply((service, id: string | undefined, { limit }: { limit: number }) =>
      id === undefined ? listSessions(service, limit) : listIterations(service, id, limit),
    ),
  );

async function listSessions(service: Service, limit: number): Promise<Reply> {
  const data = await service.list<SessionPageDto>(`${API}/sessions`, limit);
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

async function listIterations(service: Service, sessionId: string, limit: number): Promise<Reply> {
  const path = `${sessionPath(sessionId)}/iterations`;
  const data = await service.list<TimelineDto>(path, limit, { order: 'desc' });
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
