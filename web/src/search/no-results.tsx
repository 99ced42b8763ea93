import { useCallback } from 'preact/hooks';
import type { SearchPageDto } from '../../../src/resolution/search/search.dto.js';
import { iterationPath, sessionPath } from '../api/paths.js';
import { callApi, SEARCH, SESSIONS, withQuery } from '../api/request.js';
import type { Iteration, Page, Session } from '../api/types.js';
import { useLiveLoad } from '../api/use-data.js';
import { sessionOf } from '../picker/use-sessions.js';
import { HitCards, type Hit } from './hit-cards.js';
import { resolveReference, type ResolveResult } from './resolve-reference.js';
import { getFilter, withoutFilters } from './typed-filters.js';

const MAX_WORDS_TRIED = 6;

/** The session of the best hit for the longest word of the query that has one. */
async function sessionWithAWord(q: string, signal: AbortSignal): Promise<Session | undefined> {
  const words = withoutFilters(q).match(/[\p{L}\p{M}]{2,}/gu) ?? [];
  for (const word of words.sort((a, b) => b.length - a.length).slice(0, MAX_WORDS_TRIED)) {
    const path = withQuery(SEARCH, { q: `"${word}"`, limit: 1 });
    const [hit] = (await callApi<SearchPageDto>(path, { signal })).items;
    if (hit) return callApi<Session>(sessionPath(hit.sessionId), { signal });
  }
  return undefined;
}

/**
 * A reference needs a session: the one that the query names, else one that has a word of it, else
 * the one last worked on.
 */
async function nearest(
  q: string,
  signal: AbortSignal,
): Promise<(ResolveResult & { session: Session; hits: Hit[] }) | undefined> {
  const lookIn = async (session?: Session) =>
    session && { ...(await resolveReference(session.id, { reference: q }, signal)), session };
  const named = getFilter(q, 'session');
  const first = await lookIn(
    named
      ? await sessionOf(named)
      : (await callApi<Page<Session>>(withQuery(SESSIONS, { limit: 1 }), { signal })).items[0],
  );
  const mayBeElsewhere = !named && first?.outcome === 'missed';
  const found =
    (mayBeElsewhere ? await lookIn(await sessionWithAWord(q, signal)) : undefined) ?? first;
  if (!found) return undefined;
  const { session } = found;
  const hits = await Promise.all(
    found.candidates.map(async ({ index }) => ({
      ...(await callApi<Iteration>(iterationPath(session.id, index), { signal })),
      sessionId: session.id,
    })),
  );
  return { ...found, hits };
}

/** For a search without results: what the query names as a reference, or the candidates of its miss. */
export function NoResults({ q, understood }: { q: string; understood?: string }) {
  const { data, isLoading } = useLiveLoad(
    useCallback((signal: AbortSignal) => nearest(q, signal), [q]),
  );
  if (isLoading) return null;
  return (
    <>
      <p class="understood" role="status">
        {data?.understood ? (
          `${data.understood} In ${data.session.name}:`
        ) : (
          <>
            <b>No prompt matches “{q}”.</b> {understood}{' '}
            {data && `Is it one of these, from ${data.session.name}?`}
          </>
        )}
      </p>
      {data && <HitCards hits={data.hits} />}
    </>
  );
}
