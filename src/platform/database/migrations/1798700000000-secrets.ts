import { isDeepStrictEqual } from 'node:util';
import type { QueryRunner } from 'typeorm';
import { withoutStoredSecrets, type StoredRecipe } from '../../secrets/stored-secrets.js';
import { Migration } from './migration.js';

interface Row extends StoredRecipe {
  key: number;
  index: number;
}

export class Secrets1798700000000 extends Migration {
  async up({ manager }: QueryRunner): Promise<void> {
    let last: Pick<Row, 'key' | 'index'> | undefined = { key: -1, index: -1 };
    while (last) {
      const rows: Row[] = await manager.query(
        `SELECT session_key AS key, index, prompt, revised_prompt AS "revisedPrompt", parameters,
                source, given
         FROM iterations WHERE (session_key, index) > ($1, $2)
         ORDER BY session_key, index LIMIT 200`,
        [last.key, last.index],
      );
      for (const row of rows) {
        const clean = withoutStoredSecrets(row);
        if (isDeepStrictEqual(clean, row)) continue;
        await manager.query(
          `UPDATE iterations SET prompt = $3, revised_prompt = $4, parameters = $5
           WHERE session_key = $1 AND index = $2`,
          [row.key, row.index, clean.prompt, clean.revisedPrompt, JSON.stringify(clean.parameters)],
        );
      }
      last = rows.at(-1);
    }
  }
}
