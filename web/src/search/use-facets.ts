import { API } from '../../../src/platform/http/api-path.js';
import type { FacetsDto } from '../../../src/resolution/search/facets.dto.js';
import { SESSIONS, withQuery } from '../api/request.js';
import type { Page, Session } from '../api/types.js';
import { useLiveData } from '../api/use-data.js';
import { sessionWritten } from '../picker/session-names.js';
import { getFilter } from './typed-filters.js';

export interface Facets extends Partial<FacetsDto> {
  sessions?: Session[];
  /** The session that the query names. */
  sessionId?: string;
}

const OFFERED_SESSIONS = withQuery(SESSIONS, { limit: 100 });

/** What a query can be narrowed by. */
export function useFacets(q: string): Facets {
  const sessions = useLiveData<Page<Session>>(OFFERED_SESSIONS).data?.items;
  const named = getFilter(q, 'session');
  const sessionId = named && sessionWritten(sessions ?? [], named)?.id;
  const path = withQuery(`${API}/facets`, { sessionId });
  return { sessions, sessionId, ...useLiveData<FacetsDto>(sessions && path).latest };
}

/**
 * The search's parameters for the names that the menus show as chosen. In the query's text alone,
 * `sampler:euler` would also find `euler_ancestral`, and so more than its menu counts.
 */
export function chosenNames(q: string, facets: Facets): Record<string, string | undefined> {
  if (/\sOR\s/.test(q)) return {};
  const chosen = (filter: 'model' | 'lora' | 'sampler'): string | undefined =>
    facets[`${filter}s`]?.find(({ name }) => name === getFilter(q, filter))?.name;
  return { model: chosen('model'), lora: chosen('lora'), sampler: chosen('sampler') };
}
