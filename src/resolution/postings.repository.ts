import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.service.js';
import {
  BLOCK_SIZE,
  blockOf,
  type Block,
  type Place,
  type Posting,
  type PostingKey,
} from '../matching/index/prompt-index.js';

/**
 * A term's postings come as one text, since each row and column of a result has its price. A bitmap
 * is stored from its highest set bit down to its lowest, so a rare term takes little. It is read in
 * the binary format of `bit varying`: the length in four bytes, then the bits.
 */
const PACKED = `string_agg(encode(
  int4send(session_key) || int4send(block) || int4send(lowest_bit) || varbit_send(bits), 'hex'), ' ')`;

interface PackedPostings {
  term: string;
  packed: string | null;
}

export const LARGEST_INTEGER = 2 ** 31 - 1;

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
            [before?.sessionKey ?? LARGEST_INTEGER, before?.block ?? 0],
          ]
        : ['session_key = $2 AND block < $3', [sessionKey, before?.block ?? LARGEST_INTEGER]];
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

  /**
   * Adds bits above those stored, as new iterations have higher indices. Returns the terms that
   * are new to their block.
   */
  async append(sessionKey: number, postings: Posting[]): Promise<string[]> {
    const rows = postings.map(({ term, block, bits }) => {
      const digits = bits.toString(2);
      const length = digits.lastIndexOf('1') + 1;
      return { term, block, lowest: digits.length - length, bits: digits.slice(0, length) };
    });
    const [{ terms }] = await this.db.query<[{ terms: string[] }]>(
      `WITH written AS (
         INSERT INTO postings AS stored (session_key, term, block, lowest_bit, bits)
         SELECT $1, * FROM unnest($2::text[], $3::int[], $4::int[], $5::varbit[])
         ON CONFLICT (term, session_key, block) DO UPDATE SET bits = excluded.bits
           || substring(B'0'::bit(${BLOCK_SIZE}) FOR excluded.lowest_bit - stored.lowest_bit - length(stored.bits))
           || stored.bits
         RETURNING term, xmax = 0 AS inserted
       ) SELECT coalesce(json_agg(term), '[]') AS terms FROM written WHERE inserted`,
      [
        sessionKey,
        ...(['term', 'block', 'lowest', 'bits'] as const).map((column) =>
          rows.map((row) => row[column]),
        ),
      ],
    );
    return terms;
  }

  /** Deletes and returns every posting that includes an iteration. */
  async removeHolding(place: Place): Promise<Posting[]> {
    const removed = await this.db.query<PackedPostings[]>(
      `WITH removed AS (
         DELETE FROM postings WHERE session_key = $1 AND block = $2 AND CASE
           WHEN $3 - lowest_bit BETWEEN 0 AND length(bits) - 1
           THEN get_bit(bits, length(bits) - 1 - ($3 - lowest_bit)) = 1 END
         RETURNING *
       ) SELECT term, ${PACKED} AS packed FROM removed GROUP BY term`,
      [place.sessionKey, blockOf(place).block, place.index % BLOCK_SIZE],
    );
    return removed.flatMap(unpack);
  }

  /** Deletes a session's postings, and returns those of their terms that are words. */
  async removeSession(sessionKey: number): Promise<string[]> {
    const [{ terms }] = await this.db.query<[{ terms: string[] }]>(
      `WITH removed AS (DELETE FROM postings WHERE session_key = $1 RETURNING term)
       SELECT coalesce(json_agg(term), '[]') AS terms FROM (SELECT DISTINCT term FROM removed) AS own
       WHERE EXISTS (SELECT FROM words WHERE term = own.term OFFSET 0)`,
      [sessionKey],
    );
    return terms;
  }
}

function unpack({ term, packed }: PackedPostings): Posting[] {
  return (packed?.split(' ') ?? []).map((hex) => {
    const integer = (position: number): number =>
      parseInt(hex.slice(8 * position, 8 * position + 8), 16);
    const [lowestBit, length, digits] = [integer(2), integer(3), hex.slice(8 * 4)];
    const padding = digits.length * 4 - length;
    const bits = BigInt(`0x${digits}`) << BigInt(lowestBit - padding);
    return { term, sessionKey: integer(0), block: integer(1), bits };
  });
}
