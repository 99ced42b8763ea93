import { callApi } from '../../../platform/client/call-api.js';
import type { Connection } from '../../../platform/client/connection.js';
import { LIMITS } from '../../../platform/common/limits.js';
import type { Page } from '../../../platform/common/page.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import type { ResolutionDto } from '../../../resolution/dto/resolution.dto.js';
import type { IterationDto } from '../../../sessions/dto/iteration.dto.js';

type QueryParams = Record<string, string | number | boolean | null | undefined>;

export function get<Data>(
  service: Connection,
  path: string,
  query: QueryParams = {},
): Promise<Data> {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined || value === null ? [] : [[name, String(value)]],
  );
  return callApi(service, 'GET', `${path}?${new URLSearchParams(given).toString()}`);
}

/** Follows a list's pages until it has `limit` items. */
export async function getList<List extends Page<unknown>>(
  service: Connection,
  path: string,
  query: QueryParams,
  limit: number,
): Promise<List> {
  const items: unknown[] = [];
  for (let cursor: string | null = null; ;) {
    const size = Math.min(limit - items.length, LIMITS.pageItems);
    const page: List = await get(service, path, { ...query, cursor, limit: size });
    items.push(...page.items);
    cursor = page.nextCursor;
    if (cursor === null || items.length >= limit) return { ...page, items };
  }
}

export function getIteration(
  service: Connection,
  sessionId: string,
  index: number,
): Promise<IterationDto> {
  return get(service, `${sessionPath(sessionId)}/iterations/${index}`);
}

/** "Yesterday" is the user's, wherever the service runs. */
export function localTimeZone(): string | undefined {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone === 'Etc/Unknown' ? undefined : timeZone;
}

export function resolveReference(
  service: Connection,
  sessionId: string,
  reference: string,
): Promise<ResolutionDto> {
  return get(service, `${sessionPath(sessionId)}/resolve`, {
    reference,
    timeZone: localTimeZone(),
  });
}

export function ambiguityNote(
  reference: string,
  resolution: { resolvedIndex: number; alternatives: { index: number }[] },
): string {
  const { resolvedIndex, alternatives } = resolution;
  const others = alternatives.map(({ index }) => index).join(', ');
  return others
    ? `'${reference}' fits iteration ${resolvedIndex}, and also ${others}`
    : `'${reference}' is only a weak match for iteration ${resolvedIndex}`;
}

/** For a command that changes the session, and so must not guess. */
export async function resolveUnambiguously(
  service: Connection,
  sessionId: string,
  reference: string,
): Promise<number> {
  const resolution = await resolveReference(service, sessionId, reference);
  if (!resolution.ambiguous) return resolution.resolvedIndex;
  throw new PentimentoError(
    'VALIDATION_FAILED',
    `${ambiguityNote(reference, resolution)}; give the index of the one you mean.`,
  );
}
