import { Search } from 'lucide-preact';
import { useLocation } from 'preact-iso/router';
import { useEffect, useRef, useState } from 'preact/hooks';
import { pathOf, SEARCH, SESSIONS } from '../api/request.js';
import type { Page, SearchHit, Session } from '../api/types.js';
import { useWatched } from '../api/use-data.js';
import { useShortcuts } from '../controls/use-shortcuts.js';
import { searchView } from '../routes.js';
import { TopBar } from '../shell/top-bar.js';
import { HitCard, SessionCard } from './cards.js';
import { GettingStarted } from './getting-started.js';
import { PagedCards } from './paged-cards.js';

const TYPING_PAUSE_MS = 200;

function Sessions() {
  const newest = useWatched<Page<Session>>(pathOf(SESSIONS, { limit: 1 })).data?.items[0];
  return (
    <PagedCards<Session>
      path={SESSIONS}
      version={newest?.updatedAt}
      card={(session) => <SessionCard key={session.id} session={session} />}
      empty={<GettingStarted title="No pictures yet" sessionId="my-project" />}
    />
  );
}

export function Library({ q }: { q: string }) {
  const { route } = useLocation();
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  useShortcuts({ '/': () => field.current?.focus() });
  useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(() => {
      route(searchView(typed), q !== '');
      setTyped(undefined);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, q, route]);
  const words = q.trim();

  return (
    <>
      <TopBar title={words ? 'Search' : 'Sessions'}>
        <div class="search field" role="search">
          <Search aria-hidden />
          <input
            ref={field}
            type="search"
            aria-label="Search every prompt"
            placeholder="Search every prompt"
            value={typed ?? q}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </div>
      </TopBar>
      <main class="library">
        {words ? (
          <PagedCards<SearchHit>
            key={words}
            path={SEARCH}
            q={words}
            card={(hit) => <HitCard key={`${hit.sessionId}/${hit.index}`} hit={hit} q={words} />}
            empty={<p class="status">No prompt matches “{words}”.</p>}
          />
        ) : (
          <Sessions />
        )}
      </main>
    </>
  );
}
