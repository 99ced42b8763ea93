import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.service.js';
import { rowAt } from '../../sessions/iteration-columns.js';
import { deleteSome } from './delete-some.js';

export interface SearchText {
  index: number;
  /** The iteration whose text this one's goes on from. */
  sourceIndex: number | null;
  text: string;
}

/** The row of `search_texts` for iteration `i`, as `t`. A plain generation has none to look for. */
export const TEXT_JOIN = `LEFT JOIN LATERAL (
  SELECT * FROM search_texts WHERE session_key = i.session_key AND index = i.index
    AND (i.operation <> 'generate' OR i.revised_prompt IS NOT NULL) OFFSET 0
) t ON true`;

/** What an iteration is found by, where that is more than its prompt. */
@Injectable()
export class TextsRepository {
  constructor(private readonly db: Database) {}

  /** For each index, the text of that iteration, or if it is erased of its nearest live ancestor. */
  findNearestLive(
    sessionKey: number,
    indices: number[],
  ): Promise<{ start: number; index: number; text: string }[]> {
    return this.db.queryPrepared(
      `WITH RECURSIVE line AS (
         SELECT start, i.index, i.parent_index, i.erased
         FROM unnest((SELECT $2::int[])) AS start, ${rowAt('start')}
         UNION ALL
         SELECT start, i.index, i.parent_index, i.erased FROM line, ${rowAt('line.parent_index')}
         WHERE line.erased
       ) SELECT start, i.index, coalesce(t.text, i.prompt) AS text
         FROM line, ${rowAt('line.index')} ${TEXT_JOIN} WHERE NOT line.erased`,
      [sessionKey, indices],
    );
  }

  /** The iterations whose texts go on from one of these, however indirectly, oldest first. */
  async findDependents(sessionKey: number, indices: number[]): Promise<number[]> {
    const links = await this.db.query<{ index: number; source: number }[]>(
      `SELECT index, source_index AS source FROM search_texts
       WHERE session_key = $1 AND index > $2 AND source_index IS NOT NULL ORDER BY index`,
      [sessionKey, indices.reduce((one, other) => Math.min(one, other))],
    );
    const affected = new Set(indices);
    return links.flatMap(({ index, source }) => {
      if (!affected.has(source)) return [];
      affected.add(index);
      return index;
    });
  }

  async put(sessionKey: number, texts: SearchText[]): Promise<void> {
    if (texts.length === 0) return;
    await this.db.query(
      `INSERT INTO search_texts (session_key, index, source_index, text)
       SELECT $1, * FROM unnest($2::int[], $3::int[], $4::text[])`,
      [
        sessionKey,
        ...(['index', 'sourceIndex', 'text'] as const).map((column) =>
          texts.map((row) => row[column]),
        ),
      ],
    );
  }

  async remove(sessionKey: number, indices: number[]): Promise<void> {
    await this.db.query(
      'DELETE FROM search_texts WHERE session_key = $1 AND index = ANY($2::int[])',
      [sessionKey, indices],
    );
  }

  /** Deletes some of a session's rows, and says whether it found any. */
  async purge(sessionKey: number): Promise<boolean> {
    return (await deleteSome(this.db, 'search_texts', sessionKey)).length > 0;
  }
}
