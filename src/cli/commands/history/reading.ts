import { API, sessionPath } from '../../../common/http/api-path.js';
import { PentimentoError } from '../../../common/pentimento.error.js';
import type { Page } from '../../../common/page.js';
import type { ComparisonDto } from '../../../comparison/dto/comparison.dto.js';
import type { TimelineDto } from '../../../history/timeline.dto.js';
import type { ResolutionDto } from '../../../resolution/dto/resolution.dto.js';
import type { SearchPageDto } from '../../../search/dto/search.dto.js';
import type { SessionPageDto } from '../../../sessions/dto/session.dto.js';
import { printable, shortened } from '../../terminal.js';
import { type OutputOptions, show, withService } from '../../with-service.js';
import { comparisonLines } from './comparison-lines.js';
import { hitLines, iterationLines, sessionLines, timelineLines } from './iteration-lines.js';
import { doubtAbout, get, getIteration, getList, resolveReference } from './queries.js';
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
    const query = { q: words.join(' '), sessionId: options.session };
    const list = await getList<SearchPageDto>(service, `${API}/search`, query, options.limit);
    showList(options, list, list.items.flatMap(hitLines), `No prompt matches '${query.q}'.`);
    if (list.items.length === 0) process.exitCode = 1;
  });
}

export function resolve(sessionId: string, words: string[], options: OutputOptions): Promise<void> {
  return withService(options, async (service) => {
    const reference = words.join(' ');
    const resolution = await resolveReference(service, sessionId, reference);
    const iteration = await getIteration(service, sessionId, resolution.resolvedIndex);
    const others = resolution.alternatives.map(({ index, prompt }) =>
      printable(`  #${index}  ${shortened(prompt)}`),
    );
    const doubt = [printable(`${doubtAbout(reference, resolution)}.`), ...others];
    const understood =
      resolution.referenceType === 'index' && !resolution.ambiguous
        ? []
        : ['', printable(resolution.understood)];
    const lines = [
      ...iterationLines(iteration),
      ...understood,
      ...(resolution.ambiguous ? doubt : []),
    ];
    show(options, resolution, lines);
  });
}

export function compare(
  sessionId: string,
  from: string,
  to: string,
  options: OutputOptions & { visual?: boolean },
): Promise<void> {
  return withService(options, async (service) => {
    // Words that fit the iteration on the other side too are meant for another one.
    const apartFrom = (other: ResolutionDto, reference: string): Promise<ResolutionDto> =>
      resolveReference(service, sessionId, reference, other.resolvedIndex);
    let first = await resolveReference(service, sessionId, from);
    let second = await resolveReference(service, sessionId, to);
    if (first.resolvedIndex === second.resolvedIndex) {
      if (first.alternatives.length > 0) first = await apartFrom(second, from);
      else if (second.alternatives.length > 0) second = await apartFrom(first, to);
    }
    if (first.resolvedIndex === second.resolvedIndex) {
      throw new PentimentoError(
        'SAME_ITERATION',
        `'${from}' and '${to}' are both iteration ${first.resolvedIndex}; name two different iterations.`,
      );
    }
    if (first.ambiguous) console.error(printable(`${doubtAbout(from, first)}.`));
    if (second.ambiguous) console.error(printable(`${doubtAbout(to, second)}.`));

    const comparison = await get<ComparisonDto>(service, `${sessionPath(sessionId)}/compare`, {
      iterationIndex1: first.resolvedIndex,
      iterationIndex2: second.resolvedIndex,
      images: 'none',
      visual: options.visual,
    });
    show(options, comparison, comparisonLines(comparison));
  });
}

function showList(options: ListOptions, list: Page<unknown>, lines: string[], none: string): void {
  show(options, list, lines);
  if (options.json) return;
  if (list.items.length === 0) console.error(printable(none));
  else if (list.nextCursor !== null) console.error('There are more; raise --limit to see them.');
}
