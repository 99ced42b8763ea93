import { useCallback } from 'preact/hooks';
import { iterationPath, sessionPath } from '../api/paths.js';
import { call, pathOf, SESSIONS } from '../api/request.js';
import type { Iteration, Page, Session } from '../api/types.js';
import { useLoad } from '../api/use-load.js';
import { type Hit, HitCards } from './hit-cards.js';
import { type LookUp, lookUp } from './look-up.js';
import { filterIn } from './typed-filters.js';

/** A reference needs a session: the one that the query names, or else the one last worked on. */
async function nearest(
  q: string,
  signal: AbortSignal,
): Promise<(LookUp & { session: Session; hits: Hit[] }) | undefined> {
  const named = filterIn(q, 'session');
  const session = named
    ? await call<Session>(sessionPath(named), { signal })
    : (await call<Page<Session>>(pathOf(SESSIONS, { limit: 1 }), { signal })).items[0];
  if (!session) return undefined;
  const found = await lookUp(session.id, { reference: q }, signal);
  const hits = await Promise.all(
    found.candidates.map(async ({ index }) => ({
      ...(await call<Iteration>(iterationPath(session.id, index), { signal })),
      sessionId: session.id,
    })),
  );
  return { ...found, session, hits };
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
