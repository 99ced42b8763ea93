import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  BLOCK_SIZE,
  blockOf,
  type Block,
  type Place,
  type Posting,
} from '../matching/index/prompt-index.js';

/** A bitmap is stored from its highest set bit down to its lowest, so a rare term takes little. */
interface StoredPosting extends Block {
  term: string;
  lowestBit: number;
  /** In the binary format of `bit varying`, as hex: the length in four bytes, then the bits. */
  bits: string;
}

const COLUMNS = `term, session_key AS "sessionKey", block, lowest_bit AS "lowestBit",
  encode(varbit_send(bits), 'hex') AS bits`;
export const LARGEST_INTEGER = 2 ** 31 - 1;

export interface PostingRange {
  /** Every session when left out. */
  sessionKey?: number;
  limit: number;
  before?: Block;
}

@Injectable()
export class PostingsRepository {
  constructor(private readonly manager: EntityManager) {}

  /** The newest postings of each term. */
  async find(terms: string[], { sessionKey, limit, before }: PostingRange): Promise<Posting[]> {
    const [scope, values] =
      sessionKey === undefined
        ? [
            '(session_key, block) < ($3, $4)',
            [before?.sessionKey ?? LARGEST_INTEGER, before?.block ?? 0],
          ]
        : ['session_key = $3 AND block < $4', [sessionKey, before?.block ?? LARGEST_INTEGER]];
    const stored = await this.manager.query<StoredPosting[]>(
      `SELECT posting.* FROM unnest($1::text[]) AS wanted, LATERAL (
         SELECT ${COLUMNS} FROM postings WHERE term = wanted AND ${scope}
         ORDER BY session_key DESC, block DESC LIMIT $2
       ) AS posting`,
      [terms, limit, ...values],
    );
    return stored.map(decode);
  }

  /**
   * Adds bits above those stored, as new iterations have higher indices. Returns the terms that
   * are new to their block.
   */
  async append(sessionKey: number, postings: Posting[], manager: EntityManager): Promise<string[]> {
    const rows = postings.map(({ term, block, bits }) => {
      const digits = bits.toString(2);
      const length = digits.lastIndexOf('1') + 1;
      return { term, block, lowest: digits.length - length, bits: digits.slice(0, length) };
    });
    const [{ terms }] = await manager.query<[{ terms: string[] }]>(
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
  async removeHolding(place: Place, manager: EntityManager): Promise<Posting[]> {
    const removed = await manager.query<StoredPosting[]>(
      `WITH removed AS (
         DELETE FROM postings WHERE session_key = $1 AND block = $2 AND CASE
           WHEN $3 - lowest_bit BETWEEN 0 AND length(bits) - 1
           THEN get_bit(bits, length(bits) - 1 - ($3 - lowest_bit)) = 1 END
         RETURNING *
       ) SELECT ${COLUMNS} FROM removed`,
      [place.sessionKey, blockOf(place).block, place.index % BLOCK_SIZE],
    );
    return removed.map(decode);
  }
}

function decode({ term, sessionKey, block, lowestBit, bits }: StoredPosting): Posting {
  const [length, hex] = [parseInt(bits.slice(0, 8), 16), bits.slice(8)];
  const padding = hex.length * 4 - length;
  return { term, sessionKey, block, bits: BigInt(`0x${hex}`) << BigInt(lowestBit - padding) };
}
