import { IntersectionType } from '@nestjs/swagger';
import { TraceDto, TraceQuery } from '../../comparison/history/trace.dto.js';
import { TraceService } from '../../comparison/history/trace.service.js';
import { SessionParams } from '../../sessions/dto/session.dto.js';
import { defineTool } from '../tool.js';

class TraceChangeInput extends IntersectionType(SessionParams, TraceQuery) {}

export const traceChangeTool = defineTool({
  name: 'trace-change',
  title: 'Trace a change',
  description:
    'Find when a phrase entered or left the prompt (term), or else when a setting changed (parameter, named as in list-iterations).',
  effect: 'reads',
  input: TraceChangeInput,
  output: TraceDto,
  services: { traces: TraceService },
  async call({ sessionId, ...query }, { traces }) {
    const data = await traces.trace(sessionId, query);
    return { data, pageItems: data.items };
  },
});
