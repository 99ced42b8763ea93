import { useCallback } from 'preact/hooks';
import type { SearchPageDto } from '../../../src/search/dto/search.dto.js';
import { iterationPath, sessionPath } from '../api/paths.js';
import { call, pathOf, SEARCH, SESSIONS } from '../api/request.js';
import type { Iteration, Page, Session } from '../api/types.js';
import { useLoad } from '../api/use-load.js';
import { type Hit, HitCards } from './hit-cards.js';
import { type LookUp, lookUp } from './look-up.js';
import { filterIn, wordsIn } from './typed-filters.js';

const MAX_WORDS_TRIED = 6;

/** The session of the best hit for the longest word of the query that has one. */
async function sessionWithAWord(q: string, signal: AbortSignal): Promise<Session | undefined> {
  const words = wordsIn(q).match(/[\p{L}\p{M}]{2,}/gu) ?? [];
  for (const word of words.sort((a, b) => b.length - a.length).slice(0, MAX_WORDS_TRIED)) {
    const path = pathOf(SEARCH, { q: `"${word}"`, limit: 1 });
    const [hit] = (await call<SearchPageDto>(path, { signal })).items;
    if (hit) return call<Session>(sessionPath(hit.sessionId), { signal });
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
): Promise<(LookUp & { session: Session; hits: Hit[] }) | undefined> {
  const lookIn = async (session?: Session) =>
    session && { ...(await lookUp(session.id, { reference: q }, signal)), session };
  const named = filterIn(q, 'session');
  const first = await lookIn(
    named
      ? await call<Session>(sessionPath(named), { signal })
      : (await call<Page<Session>>(pathOf(SESSIONS, { limit: 1 }), { signal })).items[0],
  );
  const mayBeElsewhere = !named && first?.outcome === 'missed';
  const found =
    (mayBeElsewhere ? await lookIn(await sessionWithAWord(q, signal)) : undefined) ?? first;
  if (!found) return undefined;
  const { session } = found;
  const hits = await Promise.all(
    found.candidates.map(async ({ index }) => ({
      ...(await call<Iteration>(iterationPath(session.id, index), { signal })),
      sessionId: session.id,
    })),
  );
  return { ...found, hits };
}

/** For a search without results: what the query names as a reference, or the candidates of its miss. */
export function Miss({ q, understood }: { q: string; understood?: string }) {
  const { data, isLoading } = useLoad(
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
