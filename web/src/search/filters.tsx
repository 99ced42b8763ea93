import { useLocation } from 'preact-iso/router';
import type { FacetValueDto } from '../../../src/resolution/search/facets.dto.js';
import { searchUrl } from '../routes.js';
import { getFilter, withFilter } from './typed-filters.js';
import type { Facets } from './use-facets.js';

type Options = [value: string, text: string][];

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
export function Filters({ q, facets }: { q: string; facets: Facets }) {
  const { route } = useLocation();
  const { sessions, sessionId } = facets;
  const menus: [name: string, title: string, options: Options][] = [
    ['session', 'Session', sessions?.map(({ id, name }) => [id, name]) ?? []],
    ['model', 'Model', optionsOf(facets.models)],
    ['lora', 'LoRA', optionsOf(facets.loras)],
    ['sampler', 'Sampler', optionsOf(facets.samplers)],
    ['shape', 'Shape', SHAPES],
    ['rating', 'Rating', RATINGS],
  ];
  if (sessions?.length === 0) return null;
  return (
    <div class="filters" role="group" aria-label="Filters">
      {menus.map(([name, title, options]) => {
        const value = (name === 'session' ? sessionId : undefined) ?? getFilter(q, name) ?? '';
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
