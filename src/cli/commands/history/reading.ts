import type { TimelineDto } from '../../../comparison/history/timeline.dto.js';
import type { Page } from '../../../platform/common/page.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { API, sessionPath } from '../../../platform/http/api-path.js';
import type { Suggestions } from '../../../resolution/rank/suggestions.js';
import type { SearchPageDto } from '../../../resolution/search/search.dto.js';
import type { SessionPageDto } from '../../../sessions/dto/session.dto.js';
import { printable, shortened } from '../../terminal.js';
import { show, withService, type OutputOptions } from '../../with-service.js';
import { hitLines, iterationLines, sessionLines, timelineLines } from './iteration-lines.js';
import {
  ambiguityNote,
  getIteration,
  getList,
  localTimeZone,
  resolveReference,
} from './queries.js';
import { searchLike } from './search-like.js';

interface ListOptions extends OutputOptions {
  limit: number;
}

export function log(sessionId: string | undefined, options: ListOptions): Promise<void> {
  return withService(options, async (service) => {
    if (sessionId === undefined) {
      const list = await getList<SessionPageDto>(service, `${API}/sessions`, {}, options.limit);
      showList(
        options,
        list,
        sessionLines(list.items),
        "No sessions yet; try 'pentimento import'.",
      );
      return;
    }
    const path = `${sessionPath(sessionId)}/iterations`;
    const list = await getList<TimelineDto>(service, path, { order: 'desc' }, options.limit);
    showList(options, list, timelineLines(list), 'The session has no iterations yet.');
  });
}

export function search(
  words: string[],
  options: ListOptions & { session?: string; like?: string },
): Promise<void> {
  if (words.length > 0 === (options.like !== undefined)) {
    throw new PentimentoError('VALIDATION_FAILED', 'Give either words or --like and a picture.');
  }
  if (options.like !== undefined) return searchLike(options.like, options);
  return withService(options, async (service) => {
    const query = { q: words.join(' '), sessionId: options.session, timeZone: localTimeZone() };
    const list = await getList<SearchPageDto>(service, `${API}/search`, query, options.limit);
    showList(options, list, list.items.flatMap(hitLines), `No prompt matches '${query.q}'.`);
    if (list.items.length === 0) process.exitCode = 1;
  });
}

export function resolve(sessionId: string, words: string[], options: OutputOptions): Promise<void> {
  return withService(options, async (service) => {
    const reference = words.join(' ');
    const resolution = await resolveReference(service, sessionId, reference).catch(
      (error: unknown) => {
        if (!options.json) showCandidates(error);
        throw error;
      },
    );
    const iteration = await getIteration(service, sessionId, resolution.resolvedIndex);
    const others = resolution.alternatives.map(({ index, prompt }) =>
      printable(`  #${index}  ${shortened(prompt)}`),
    );
    const ambiguityLines = [printable(`${ambiguityNote(reference, resolution)}.`), ...others];
    const understood =
      resolution.referenceType === 'index' && !resolution.ambiguous
        ? []
        : ['', printable(resolution.understood)];
    const lines = [
      ...iterationLines(iteration),
      ...understood,
      ...(resolution.ambiguous ? ambiguityLines : []),
    ];
    show(options, resolution, lines);
  });
}

function showCandidates(error: unknown): void {
  if (!(error instanceof PentimentoError)) return;
  const { candidates = [] }: Partial<Suggestions> = error.details ?? {};
  for (const { index, words } of candidates)
    console.error(printable(`  #${index}  ${words.join(' ')}`));
}

function showList(options: ListOptions, list: Page<unknown>, lines: string[], none: string): void {
  show(options, list, lines);
  if (options.json) return;
  if (list.items.length === 0) console.error(printable(none));
  else if (list.nextCursor !== null) console.error('There are more; raise --limit to see them.');
}
