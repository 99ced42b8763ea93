import { SESSIONS } from '../api/request.js';
import type { Page, Session } from '../api/types.js';
import { Folders } from '../folders/folders.js';
import { Filters } from '../search/filters.js';
import { PictureResults } from '../search/picture-results.js';
import { SearchBox } from '../search/search-box.js';
import { TextResults } from '../search/text-results.js';
import { useFacets } from '../search/use-facets.js';
import { TopBar } from '../shell/top-bar.js';
import { GettingStarted } from './getting-started.js';
import { LibraryNav } from './library-nav.js';
import { PagedCards } from './paged-cards.js';
import { SessionCard } from './session-card.js';

function Sessions() {
  return (
    <PagedCards<Page<Session>> path={SESSIONS}>
      {({ items }, isFirst) =>
        isFirst && items.length === 0 ? (
          <GettingStarted title="No pictures yet" sessionId="my-project" />
        ) : (
          items.map((session) => <SessionCard key={session.id} session={session} />)
        )
      }
    </PagedCards>
  );
}

export function Library({ q, like }: { q: string; like?: string }) {
  const words = q.trim();
  const facets = useFacets(q);
  const isSearch = words !== '' || like !== undefined;
  return (
    <>
      <TopBar title={isSearch ? 'Search' : 'Sessions'}>
        <SearchBox q={q} />
      </TopBar>
      <main class="library">
        {!isSearch && <LibraryNav />}
        {!isSearch && (
          <p class="introduction">
            <b>
              Pentimento is the version history of your AI pictures: it finds any take again, and
              shows what changed between two.
            </b>{' '}
            Drop your generator’s pictures or its output folder on this page, or press Import, and
            their prompts and settings are read from the files.
          </p>
        )}
        {!isSearch && <Folders />}
        {like === undefined && <Filters q={q} facets={facets} />}
        {like !== undefined ? (
          <PictureResults like={like} />
        ) : words ? (
          <TextResults key={words} q={words} facets={facets} />
        ) : (
          <Sessions />
        )}
      </main>
    </>
  );
}
