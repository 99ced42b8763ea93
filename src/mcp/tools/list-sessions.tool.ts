import { Injectable } from '@nestjs/common';
import { PageQuery } from '../../platform/http/pagination.js';
import { SessionPageDto, toSessionPageDto } from '../../sessions/dto/session.dto.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

@Injectable()
export class ListSessionsTool implements Tool<PageQuery> {
  readonly spec: ToolSpec<PageQuery> = {
    name: 'list-sessions',
    title: 'List sessions',
    description:
      'List the sessions (one for each piece of work), last updated first. Use it to find a sessionId.',
    effect: 'reads',
    input: PageQuery,
    output: SessionPageDto,
  };

  constructor(private readonly sessions: SessionsService) {}

  async call(query: PageQuery): Promise<ToolOutcome> {
    const data = toSessionPageDto(await this.sessions.list(query));
    return { data, pageItems: data.items };
  }
}
