import { Injectable } from '@nestjs/common';
import { LIMITS } from '../../platform/common/limits.js';
import { toCursor } from '../../platform/common/page.js';
import { PentimentoError } from '../../platform/common/pentimento.error.js';
import { TimeSlice } from '../../platform/common/time-slice.js';
import { AncestryService } from '../../sessions/ancestry.service.js';
import { IterationsService } from '../../sessions/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import type { TraceDto, TraceEventDto, TraceQuery } from './trace.dto.js';
import { parameterTracer, termTracer, type Tracer } from './tracers.js';

@Injectable()
export class TraceService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
  ) {}

  /** Walks the session oldest first, and lets other callers in as it goes. */
  async trace(sessionId: string, query: TraceQuery): Promise<TraceDto> {
    const tracer = tracerFor(query);
    const session = await this.sessions.get(sessionId);
    const events: TraceEventDto[] = [];
    const slice = new TimeSlice();
    let bytes = 0;
    let { cursor } = query;
    do {
      const range = { order: 'asc', cursor, limit: LIMITS.pageItems } as const;
      const { items, nextCursor } = await this.iterations.list(session, range);
      const parents = await this.ancestry.findParents(session, items);
      for (const iteration of items) {
        await slice.yieldIfSpent();
        const { index, prompt, timestamp } = iteration;
        const parent = parents.get(index);
        const change = tracer(parent, iteration);
        if (!change) continue;
        const last = events.at(-1);
        if (last && (events.length === query.limit || bytes >= LIMITS.pageBytes)) {
          return { items: events, nextCursor: toCursor([last.index]) };
        }
        const parentIndex = parent?.index ?? null;
        events.push({ index, parentIndex, ...change, prompt, timestamp: timestamp.toISOString() });
        bytes += Buffer.byteLength(JSON.stringify(events.at(-1)));
      }
      cursor = nextCursor ?? undefined;
    } while (cursor);
    return { items: events, nextCursor: null };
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
