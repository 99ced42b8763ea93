import { Injectable } from '@nestjs/common';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { toCursor } from '../../platform/http/pagination.js';
import { LIMITS } from '../../platform/limits.js';
import { isJsonObject, type JsonValue } from '../../platform/text/json.js';
import type { Entry } from '../../resolution/corpus/corpus.js';
import { CorpusService } from '../../resolution/corpus/corpus.service.js';
import { pictureBefore } from '../../resolution/corpus/takes.js';
import { PromptText } from '../../resolution/text/prompt-text.js';
import { tokenize } from '../../resolution/text/tokens.js';
import { WEIGHT } from '../../resolution/text/weights.js';
import type { Iteration } from '../../sessions/iterations/iteration.js';
import { IterationsService } from '../../sessions/iterations/iterations.service.js';
import { SessionsService } from '../../sessions/sessions.service.js';
import { AncestryService } from '../../sessions/tree/ancestry.service.js';
import { isSameValue, ownValue } from '../diff/parameter-diff.js';
import type { TraceDto, TraceEventDto, TraceQuery } from './trace.dto.js';

type TracedChange = Pick<TraceEventDto, 'event' | 'from' | 'to'>;

/** What happened to the traced thing between a parent, if there is one, and its child. */
type Tracer = (
  parent: Iteration | undefined,
  child: Iteration,
  entries: Map<number, Entry>,
) => TracedChange | undefined;

@Injectable()
export class TraceService {
  constructor(
    private readonly sessions: SessionsService,
    private readonly iterations: IterationsService,
    private readonly ancestry: AncestryService,
    private readonly corpora: CorpusService,
  ) {}

  /** Walks the session oldest first, and lets other callers in as it goes. */
  async trace(sessionId: string, query: TraceQuery): Promise<TraceDto> {
    const tracer = tracerFor(query);
    const session = await this.sessions.get(sessionId);
    const corpus = query.term === undefined ? undefined : await this.corpora.open(session);
    const events: TraceEventDto[] = [];
    const slice = new TimeSlice();
    let bytes = 0;
    let { cursor } = query;
    do {
      const range = { order: 'asc', cursor, limit: LIMITS.pageItems } as const;
      const { items, nextCursor } = await this.iterations.list(session, range);
      const parents = await this.ancestry.findParents(session, items);
      const keys = [...new Set([...parents.values(), ...items])].map(({ index }) => ({
        sessionKey: session.key,
        index,
      }));
      const entries = new Map((await corpus?.entriesAt(keys))?.map((own) => [own.index, own]));
      for (const iteration of items) {
        await slice.yieldIfSpent();
        const { index, prompt, timestamp } = iteration;
        const parent = parents.get(index);
        const change = tracer(parent, iteration, entries);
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
  throw invalid('Give either term (words of the prompt) or parameter (the name of a setting).');
}

/** A picture holds a term as whole words of its description, which for an edit it may inherit. */
function termTracer(term: string): Tracer {
  const words = tokenize(term);
  if (words.length === 0) throw invalid('term must not be blank.');
  const isDenial = PromptText.of(term).denied.size > 0;
  const hasTerm = (entry?: Entry): boolean => {
    const text = entry?.description.text ?? PromptText.of('');
    const isWanted = (start: number): boolean => isDenial || !text.denied.has(start);
    return text.find(words).some(({ start, weight }) => weight === WEIGHT.whole && isWanted(start));
  };

  return (parent, child, entries) => {
    const entry = entries.get(child.index);
    const wasPresent = hasTerm(entry && pictureBefore(entry, entries.get(parent?.index ?? -1)));
    const isPresent = hasTerm(entry);
    if (isPresent === wasPresent) return undefined;
    return { event: isPresent ? 'entered' : 'left' };
  };
}

/** `path` is written as in a comparison's `parametersDetail`. */
function parameterTracer(path: string): Tracer {
  const keys = (path.match(/(?:\\.|[^.])+/gs) ?? [path]).map((key) => key.replace(/\\(.)/gs, '$1'));
  const valueIn = (recipe: Iteration | undefined): JsonValue | undefined =>
    keys.reduce<JsonValue | undefined>(
      (value, key) => (isJsonObject(value) ? ownValue(value, key) : undefined),
      recipe?.parameters,
    );

  return (parent, child) => {
    const [from, to] = [valueIn(parent), valueIn(child)];
    if (from === undefined)
      return to === undefined ? undefined : { event: 'entered', from: null, to };
    if (to === undefined) return { event: 'left', from, to: null };
    return isSameValue(from, to, path) ? undefined : { event: 'changed', from, to };
  };
}
