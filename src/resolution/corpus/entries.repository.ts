import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';
import { rowAt } from '../../sessions/iterations/iteration-columns.js';
import type { StoredInput } from '../../sessions/iterations/iteration.js';
import { PASSES_ON } from '../index/search-rows.repository.js';
import type { IterationKey } from './corpus.js';
import { settingTerm } from './settings.js';

export interface EntryRow extends IterationKey {
  prompt: string;
  revisedPrompt: string | null;
  width: number;
  height: number;
  time: number;
  rating: number;
  note: string | null;
  /** Null unless it is an edit. */
  inputs: StoredInput[] | null;
  /** Null for an erased iteration. */
  settings: string[] | null;
  /** The parent, if this is an edit that shows what its parent does, or is erased. */
  sourceIndex: number | null;
}

/** Few enough that a statement stays short even if each has the longest prompt. */
export const ENTRIES_PER_READ = 250;

const SOURCE = `CASE WHEN ${PASSES_ON} THEN i.parent_index END`;

@Injectable()
export class EntriesRepository {
  constructor(private readonly db: Database) {}

  /** With `withSources`, it goes on to their sources, and theirs, as far as one read may. */
  async find(keys: IterationKey[], withSources: boolean): Promise<EntryRow[]> {
    // One JSON value, since the driver takes longer over each row and column than JSON.parse does.
    const [found] = await this.db.queryPrepared<{ rows: EntryRow[] | null }>(
      `WITH RECURSIVE wanted (key, at) AS (
         SELECT * FROM unnest((SELECT $1::int[]), (SELECT $2::int[]))
         UNION
         SELECT key, ${SOURCE} FROM wanted, ${rowAt('at', 'key')} WHERE $3
       )
       SELECT json_agg(entry) AS rows FROM (
         SELECT key AS "sessionKey", i.index, i.prompt, i.revised_prompt AS "revisedPrompt", i.width,
           i.height, round(date_part('epoch', i.timestamp) * 1000) AS time, ${SOURCE} AS "sourceIndex",
           i.rating, i.note, CASE WHEN i.operation = 'edit' THEN coalesce(i.inputs, '[]') END AS inputs,
           (SELECT settings || ARRAY(
              SELECT '${settingTerm('label', '')}' || name FROM labels
              WHERE session_key = key AND iteration_index = at
            ) FROM search_rows WHERE session_key = key AND index = at AND NOT i.erased) AS settings
         FROM wanted, ${rowAt('at', 'key')} LIMIT ${ENTRIES_PER_READ}
       ) entry`,
      [keys.map(({ sessionKey }) => sessionKey), keys.map(({ index }) => index), withSources],
    );
    return found?.rows ?? [];
  }
}
