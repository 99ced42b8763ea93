import { useLocation } from 'preact-iso/router';
import { API } from '../../../src/platform/http/api-path.js';
import type { FacetsDto, FacetValueDto } from '../../../src/resolution/search/facets.dto.js';
import { SESSIONS, withQuery } from '../api/request.js';
import type { Page, Session } from '../api/types.js';
import { useData, usePolledData } from '../api/use-data.js';
import { searchUrl } from '../routes.js';
import { getFilter, withFilter } from './typed-filters.js';

type Options = [value: string, text: string][];

const SESSIONS_OFFERED = 100;

const SHAPES: Options = [
  ['wide', 'Wide'],
  ['tall', 'Tall'],
  ['square', 'Square'],
];
const RATINGS: Options = [
  ['5', '5 stars'],
  ['>3', '4 stars or more'],
  ['>2', '3 stars or more'],
  ['>0', 'Any stars'],
  ['0', 'Not rated'],
  ['<0', 'Rejected'],
];

const optionsOf = (values: FacetValueDto[] = []): Options =>
  values.map(({ name, count }) => [name, `${name} (${count.toLocaleString('en')})`]);

/** Each menu writes its filter into the query text, which is the only state. */
export function Filters({ q }: { q: string }) {
  const { route } = useLocation();
  const sessionId = getFilter(q, 'session');
  const sessions = usePolledData<Page<Session>>(
    withQuery(SESSIONS, { limit: SESSIONS_OFFERED }),
  ).data;
  const facetsPath = withQuery(`${API}/facets`, { sessionId });
  const facets = useData<FacetsDto>(sessions && facetsPath, sessions?.items[0]?.updatedAt).latest;
  const menus: [name: string, title: string, options: Options][] = [
    ['session', 'Session', sessions?.items.map(({ id, name }) => [id, name]) ?? []],
    ['model', 'Model', optionsOf(facets?.models)],
    ['lora', 'LoRA', optionsOf(facets?.loras)],
    ['sampler', 'Sampler', optionsOf(facets?.samplers)],
    ['shape', 'Shape', SHAPES],
    ['rating', 'Rating', RATINGS],
  ];
  if (sessions?.items.length === 0) return null;
  return (
    <div class="filters" role="group" aria-label="Filters">
      {menus.map(([name, title, options]) => {
        const value = getFilter(q, name) ?? '';
        const isListed = !value || options.some(([own]) => own === value);
        if (!value && options.length === 0) return null;
        return (
          <select
            key={name}
            aria-label={title}
            data-set={value !== ''}
            value={value}
            onChange={(event) =>
              route(searchUrl(withFilter(q, name, event.currentTarget.value)), q !== '')
            }
          >
            <option value="">{value ? 'Any' : title}</option>
            {!isListed && <option value={value}>{value}</option>}
            {options.map(([own, text]) => (
              <option key={own} value={own} label={text} />
            ))}
          </select>
        );
      })}
    </div>
  );
}
