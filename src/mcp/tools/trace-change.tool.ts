import { Injectable } from '@nestjs/common';
import { IntersectionType } from '@nestjs/swagger';
import { TraceDto, TraceQuery } from '../../comparison/history/trace.dto.js';
import { TraceService } from '../../comparison/history/trace.service.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class TraceChangeInput extends IntersectionType(SessionParams, TraceQuery) {}

@Injectable()
export class TraceChangeTool implements Tool<TraceChangeInput> {
  readonly spec: ToolSpec<TraceChangeInput> = {
    name: 'trace-change',
    title: 'Trace a change',
    description:
      'Find when a phrase entered or left the prompt (term), or else when a setting changed (parameter, named as in list-iterations).',
    effect: 'reads',
    input: TraceChangeInput,
    output: TraceDto,
  };

  constructor(private readonly traces: TraceService) {}

  async call({ sessionId, ...query }: TraceChangeInput): Promise<ToolOutcome> {
    const data = await this.traces.trace(sessionId, query);
    return { data, pageItems: data.items };
  }
}
