import { PageQuery } from '../../platform/http/pagination.js';
import { SessionPageDto, toSessionPageDto } from '../../sessions/dto/session.dto.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { defineTool } from '../tool.js';

export const listSessionsTool = defineTool({
  name: 'list-sessions',
  title: 'List sessions',
  description:
    'List the sessions (one for each piece of work), last updated first. Use it to find a sessionId.',
  effect: 'reads',
  input: PageQuery,
  output: SessionPageDto,
  services: { sessions: SessionsService },
  async call(query, { sessions }) {
    const data = toSessionPageDto(await sessions.list(query));
    return { data, pageItems: data.items };
  },
});
