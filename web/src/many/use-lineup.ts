import { useCallback } from 'preact/hooks';
import type { ManyDto, ManyItemDto } from '../../../src/comparison/many/many.dto.js';
import { iterationPath } from '../api/paths.js';
import { call } from '../api/request.js';
import type { Iteration, Session } from '../api/types.js';
import { type Load, useLoad } from '../api/use-load.js';
import { manyPath, placesFault, placesOf } from './places.js';

export interface Member extends Pick<ManyItemDto, 'sessionId' | 'index' | 'values'> {
  /** As the address names it. */
  place: string;
  iteration: Iteration;
}

export interface Lineup extends Pick<ManyDto, 'varying' | 'warnings'> {
  items: Member[];
}

/** One answer holds pictures and captions, so that they cannot be of different line-ups. */
export function useLineup({ id, updatedAt }: Session, many: string): Load<Lineup> {
  const loader = useCallback(
    async (signal: AbortSignal): Promise<Lineup> => {
      const places = placesOf(many);
      const fault = placesFault(places);
      if (fault) throw new RangeError(fault);
      const { items, varying, warnings } = await call<ManyDto>(manyPath(id, places, ''), {
        signal,
      });
      const members = items.map(async (item, at) => ({
        ...item,
        place: places[at] ?? '',
        iteration: await call<Iteration>(iterationPath(item.sessionId, item.index), { signal }),
      }));
      return { items: await Promise.all(members), varying, warnings };
    },
    [id, many],
  );
  return useLoad(loader, updatedAt);
}
