import type { SearchPageDto } from '../../../src/search/dto/search.dto.js';
import { SEARCH } from '../api/request.js';
import { PagedCards } from '../library/paged-cards.js';
import { HitCards } from './hit-cards.js';
import { timeZone } from './look-up.js';
import { Miss } from './miss.js';
import { wordsIn } from './typed-filters.js';

export function TextResults({ q }: { q: string }) {
  return (
    <PagedCards<SearchPageDto> path={SEARCH} query={{ q, timeZone }}>
      {({ items, understood }, isFirst) =>
        isFirst && items.length === 0 ? (
          <Miss {...{ q, understood }} />
        ) : (
          <>
            {isFirst && (
              <p class="understood" role="status">
                {understood}
              </p>
            )}
            <HitCards hits={items} words={wordsIn(q)} />
          </>
        )
      }
    </PagedCards>
  );
}
