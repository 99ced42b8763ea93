import { Injectable } from '@nestjs/common';
import { LIMITS } from '../common/limits.js';
import { toPage } from '../common/page.js';
import { PentimentoError } from '../common/pentimento.error.js';
import { AncestryService } from '../sessions/ancestry.service.js';
import { IterationsService } from '../sessions/iterations.service.js';
import { SessionsService } from '../sessions/sessions.service.js';
import type { TraceDto, TraceEventDto, TraceQuery } from './trace.dto.js';
import { parameterTracer, termTracer, type Tracer } from './tracers.js';

@Injectable()
export class TraceService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
  ) {}

  /** Walks the session a page at a time, which lets other callers in between, oldest first. */
  async trace(sessionId: string, query: TraceQuery): Promise<TraceDto> {
    const tracer = tracerFor(query);
    const session = await this.sessions.get(sessionId);
    const events: TraceEventDto[] = [];
    let { cursor } = query;
    do {
      const range = { order: 'asc', cursor, limit: LIMITS.pageItems } as const;
      const { items, nextCursor } = await this.iterations.list(session, range);
      const forebears = await this.ancestry.findParents(session, items);
      for (const iteration of items) {
        const { index, prompt, timestamp } = iteration;
        const parent = forebears.get(index);
        const change = tracer(parent, iteration);
        if (!change) continue;
        const parentIndex = parent?.index ?? null;
        events.push({ index, parentIndex, ...change, prompt, timestamp: timestamp.toISOString() });
      }
      cursor = nextCursor ?? undefined;
    } while (cursor && events.length <= query.limit);
    return toPage(events, query.limit, ({ index }) => [index]);
  }
}

function tracerFor({ term, parameter }: TraceQuery): Tracer {
  if (term !== undefined && parameter === undefined) return termTracer(term);
  if (parameter !== undefined && term === undefined) return parameterTracer(parameter);
  throw new PentimentoError(
    'VALIDATION_FAILED',
    'Give either term (words of the prompt) or parameter (the name of a setting).',
  );
}
