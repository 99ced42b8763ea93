import { Injectable } from '@nestjs/common';
import { chunks } from '../../common/chunks.js';
import { Database } from '../../database/database.service.js';
import { BLOCK_SIZE, type Block, type Posting, type PostingKey } from '../index/prompt-index.js';
import { deleteSome } from './delete-some.js';
import {
  columnsOf,
  MAX_INTEGER,
  PACKED,
  setBits,
  unpack,
  type PackedPostings,
} from './bitmap-sql.js';

/** On the embedded engine, every other request waits while a statement runs. */
const ROWS_PER_WRITE = 1000;

export interface PostingRange {
  /** Every session when left out. */
  sessionKey?: number;
  limit: number;
  before?: Block;
}

@Injectable()
export class PostingsRepository {
  constructor(private readonly db: Database) {}

  /** The newest postings of each term. Told the limit, Postgres would often read all and sort. */
  async find(terms: string[], { sessionKey, limit, before }: PostingRange): Promise<Posting[]> {
    const [scope, values] =
      sessionKey === undefined
        ? [
            '(session_key, block) < ((SELECT $2::int), (SELECT $3::int))',
            [before?.sessionKey ?? MAX_INTEGER, before?.block ?? 0],
          ]
        : [
            'session_key = (SELECT $2::int) AND block < (SELECT $3::int)',
            [sessionKey, before?.block ?? MAX_INTEGER],
          ];
    const stored = await this.db.queryPrepared<PackedPostings>(
      `SELECT wanted AS term, (
         SELECT ${PACKED} FROM (
           SELECT * FROM postings WHERE term = wanted AND ${scope}
           ORDER BY session_key DESC, block DESC LIMIT (SELECT $4::int)
         ) AS newest
       ) AS packed FROM unnest((SELECT $1::text[])) AS wanted`,
      [terms, ...values, limit],
    );
    return stored.flatMap(unpack);
  }

  async findAt(keys: PostingKey[]): Promise<Posting[]> {
    if (keys.length === 0) return [];
    const stored = await this.db.queryPrepared<PackedPostings>(
      `SELECT term, ${PACKED} AS packed
       FROM unnest((SELECT $1::text[]), (SELECT $2::int[]), (SELECT $3::int[])) AS wanted (t, s, b),
       LATERAL (SELECT * FROM postings WHERE (term, session_key, block) = (t, s, b) OFFSET 0) AS found
       GROUP BY term`,
      (['term', 'sessionKey', 'block'] as const).map((column) => keys.map((key) => key[column])),
    );
    return stored.flatMap(unpack);
  }

  /** Sets bits, and returns the terms that are new to their block. */
  async add(sessionKey: number, postings: Posting[]): Promise<string[]> {
    const terms: string[] = [];
    for (const chunk of chunks(postings, ROWS_PER_WRITE)) {
      const [written] = await this.db.queryPrepared<{ terms: string[] }>(
        `WITH written AS (${setBits('postings')} RETURNING term, xmax = 0 AS inserted)
         SELECT coalesce(json_agg(term), '[]') AS terms FROM written WHERE inserted`,
        [sessionKey, ...columnsOf(chunk)],
      );
      terms.push(...(written?.terms ?? []));
    }
    return terms;
  }

  /** Clears some bits in every posting of a block, and returns the terms that it has no more. */
  async clear({ sessionKey, block }: Block, bits: bigint): Promise<string[]> {
    const mask = bits.toString(2).padStart(BLOCK_SIZE, '0');
    const [lowest, highest] = [mask.lastIndexOf('1'), mask.indexOf('1')].map(
      (digit) => BLOCK_SIZE - 1 - digit,
    );
    // The session is locked, so its rows keep their addresses until they are written here.
    const [{ addresses }] = await this.db.query<[{ addresses: string[] }]>(
      `SELECT coalesce(json_agg(ctid), '[]') AS addresses FROM postings
       WHERE session_key = $1 AND block = $2 AND lowest_bit + length(bits) > $3 AND lowest_bit <= $4`,
      [sessionKey, block, lowest, highest],
    );
    const kept = `(bits & ~substring($2::varbit FROM ${BLOCK_SIZE + 1} - lowest_bit - length(bits) FOR length(bits)))`;
    const inChunk = 'WHERE ctid = ANY((SELECT $1::tid[])::tid[])';
    const emptied: string[] = [];
    for (const chunk of chunks(addresses, ROWS_PER_WRITE)) {
      const [{ terms }] = await this.db.query<[{ terms: string[] }]>(
        `WITH emptied AS (DELETE FROM postings ${inChunk} AND bit_count(${kept}) = 0 RETURNING term),
         thinned AS (UPDATE postings SET bits = ${kept} ${inChunk} AND ${kept} <> bits AND bit_count(${kept}) > 0)
         SELECT coalesce(json_agg(term), '[]') AS terms FROM emptied`,
        [chunk, mask],
      );
      emptied.push(...terms);
    }
    return emptied;
  }

  /** Deletes some of a session's postings, and returns their terms. */
  purge(sessionKey: number): Promise<string[]> {
    return deleteSome(this.db, 'postings', sessionKey);
  }
}
