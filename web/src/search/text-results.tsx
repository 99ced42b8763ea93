import type { SearchPageDto } from '../../../src/resolution/search/search.dto.js';
import { SEARCH } from '../api/request.js';
import { PagedCards } from '../library/paged-cards.js';
import { HitCards } from './hit-cards.js';
import { NoResults } from './no-results.js';
import { timeZone } from './resolve-reference.js';
import { withoutFilters } from './typed-filters.js';
import { chosenNames, type Facets } from './use-facets.js';

export function TextResults({ q, facets }: { q: string; facets: Facets }) {
  return (
    <PagedCards<SearchPageDto> path={SEARCH} query={{ q, timeZone, ...chosenNames(q, facets) }}>
      {({ items, understood }, isFirst) =>
        isFirst && items.length === 0 ? (
          <NoResults {...{ q, understood }} />
        ) : (
          <>
            {isFirst && (
              <p class="understood" role="status">
                {understood}
              </p>
            )}
            <HitCards hits={items} words={withoutFilters(q)} />
          </>
        )
      }
    </PagedCards>
  );
}
