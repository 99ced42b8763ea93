import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.service.js';

/** The vectors of the library's words. Each is deleted with its word. */
@Injectable()
export class WordVectorsRepository {
  constructor(private readonly db: Database) {}

  async find(model: string, words: string[]): Promise<[word: string, vector: Int8Array][]> {
    const rows = await this.db.queryPrepared<{ word: string; vector: Buffer }>(
      `SELECT word, vector FROM unnest((SELECT $2::text[])) AS wanted, LATERAL (
         SELECT word, vector FROM all_words JOIN word_vectors ON word_key = key AND model = $1
         WHERE term = wanted LIMIT 1
       ) AS found`,
      [model, words],
    );
    return rows.map(({ word, vector }) => [word, new Int8Array(vector)]);
  }

  /** A text that is no word of the library is left out. */
  async save(model: string, vectors: Map<string, Int8Array>): Promise<void> {
    const encoded = [...vectors.values()].map(({ buffer }) => Buffer.from(buffer).toString('hex'));
    await this.db.queryPrepared(
      `INSERT INTO word_vectors (word_key, model, vector)
       SELECT key, $1, decode(hex, 'hex') FROM unnest($2::text[], $3::text[]) AS new (text, hex),
         LATERAL (SELECT key FROM all_words WHERE term = text FOR KEY SHARE SKIP LOCKED) AS word
       ON CONFLICT DO NOTHING`,
      [model, [...vectors.keys()], encoded],
    );
  }

  /** The words after a key, of the library's newest, with whether each has a vector. */
  wordsAfter(
    model: string,
    key: string,
    newest: number,
    limit: number,
  ): Promise<{ key: string; word: string; isMade: boolean }[]> {
    return this.db.queryPrepared(
      `SELECT key::text, word, EXISTS (
         SELECT FROM word_vectors WHERE word_key = key AND model = $1
       ) AS "isMade"
       FROM all_words WHERE key > greatest($2, (SELECT max(key) FROM all_words) - $3)
       ORDER BY all_words.key LIMIT $4`,
      [model, key, newest, limit],
    );
  }
}
