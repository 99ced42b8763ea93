import { useCallback } from 'preact/hooks';
import type { ManyDto, ManyItemDto } from '../../../src/comparison/many/many.dto.js';
import { iterationPath } from '../api/paths.js';
import { callApi } from '../api/request.js';
import type { Iteration, Session } from '../api/types.js';
import { useLoad, type Load } from '../api/use-load.js';
import { manyPath, parseIds, referenceOf, validateIds } from './iteration-ids.js';

export interface LineupItem extends Pick<ManyItemDto, keyof ManyItemDto> {
  /** As the URL writes it: `4`, or `castle:3`. */
  iterationId: string;
  iteration: Iteration;
}

export interface Lineup extends Pick<ManyDto, 'varying' | 'warnings'> {
  items: LineupItem[];
}

/** Loads iterations and captions together, so that they always belong to the same selection. */
export function useLineup({ id, updatedAt }: Session, many: string): Load<Lineup> {
  const loader = useCallback(
    async (signal: AbortSignal): Promise<Lineup> => {
      const iterationIds = parseIds(many);
      const fault = validateIds(iterationIds);
      if (fault) throw new RangeError(fault);
      const { items, varying, warnings } = await callApi<ManyDto>(manyPath(id, iterationIds, ''), {
        signal,
      });
      const members = items.map(async (item) => ({
        ...item,
        iterationId: iterationIds.find((each) => referenceOf(each) === item.reference) ?? '',
        iteration: await callApi<Iteration>(iterationPath(item.sessionId, item.index), { signal }),
      }));
      return { items: await Promise.all(members), varying, warnings };
    },
    [id, many],
  );
  return useLoad(loader, updatedAt);
}
