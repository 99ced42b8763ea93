// The SQL that the tables `postings` and `facets` share: a row of either is one term's bitmap.
import { BLOCK_SIZE, type Posting } from '../index/prompt-index.js';

/**
 * A term's postings come as one text, since each row and column of a result has its price. A bitmap
 * is stored from its highest set bit down to its lowest, so a rare term takes little. It is read in
 * the binary format of `bit varying`: the length in four bytes, then the bits.
 */
export const PACKED = `string_agg(encode(
  int4send(session_key) || int4send(block) || int4send(lowest_bit) || varbit_send(bits), 'hex'), ' ')`;

export interface PackedPostings {
  term: string;
  packed: string | null;
}

export const MAX_INTEGER = 2 ** 31 - 1;

/** A row's bitmap at the full width of a block. */
export const fullBits = (row: string): string =>
  `(${row}.bits::bit(${BLOCK_SIZE}) >> ${BLOCK_SIZE} - ${row}.lowest_bit - length(${row}.bits))`;

/** A row's block with the bits that it shares with the postings of some terms; no row if none. */
export const intersection = (row: string, terms: string): string => `LATERAL (
  SELECT * FROM (
    SELECT ${row}.session_key, ${row}.block, coalesce(${row}.bits & bit_and(${fullBits('p')}), ${row}.bits) AS bits
    FROM unnest(${terms}) AS wanted, LATERAL (
      SELECT * FROM postings WHERE (term, session_key, block) = (wanted, ${row}.session_key, ${row}.block) OFFSET 0
    ) p HAVING count(*) = cardinality(${terms}) OFFSET 0
  ) shared WHERE bit_count(bits) > 0 OFFSET 0
)`;

/** The offset in its block of each set bit, as `at`, from the highest. They are found as they are read. */
export const setOffsets = (bits: string): string => `LATERAL (
  WITH RECURSIVE rest (bits) AS (
    SELECT substring(${bits} FROM position(B'1' IN ${bits}) + 1)
    UNION ALL
    SELECT substring(bits FROM position(B'1' IN bits) + 1) FROM rest WHERE bit_count(bits) > 0
  ) SELECT length(bits) AS at FROM rest
)`;

const TOP =
  'greatest(stored.lowest_bit + length(stored.bits), excluded.lowest_bit + length(excluded.bits))';
const BOTTOM = 'least(stored.lowest_bit, excluded.lowest_bit)';

/** Sets the bits of `columnsOf(postings)` in session `$1`. */
export const setBits = (table: string): string =>
  `INSERT INTO ${table} AS stored (session_key, term, block, lowest_bit, bits)
   SELECT $1, * FROM unnest((SELECT $2::text[]), (SELECT $3::int[]), (SELECT $4::int[]), (SELECT $5::varbit[]))
   ON CONFLICT (term, session_key, block) DO UPDATE SET lowest_bit = ${BOTTOM},
     bits = substring(${fullBits('stored')} | ${fullBits('excluded')}
       FROM ${BLOCK_SIZE + 1} - ${TOP} FOR ${TOP} - ${BOTTOM})`;

export function columnsOf(postings: Posting[]): unknown[][] {
  const rows = postings.map(({ term, block, bits }) => {
    const lowest = lowestBitOf(bits);
    return { term, block, lowest, bits: (bits >> BigInt(lowest)).toString(2) };
  });
  return (['term', 'block', 'lowest', 'bits'] as const).map((column) =>
    rows.map((row) => row[column]),
  );
}

/** By halving, as most bitmaps are one bit above thousands of zeros, which are slow to print. */
function lowestBitOf(bits: bigint): number {
  let zeros = 0;
  for (let step = BLOCK_SIZE / 2; step >= 1; step /= 2) {
    if (BigInt.asUintN(zeros + step, bits) === 0n) zeros += step;
  }
  return zeros;
}

export function unpack({ term, packed }: PackedPostings): Posting[] {
  return (packed?.split(' ') ?? []).map((hex) => {
    const integer = (position: number): number =>
      parseInt(hex.slice(8 * position, 8 * position + 8), 16);
    const [lowestBit, length, digits] = [integer(2), integer(3), hex.slice(8 * 4)];
    const padding = digits.length * 4 - length;
    const bits = BigInt(`0x${digits}`) << BigInt(lowestBit - padding);
    return { term, sessionKey: integer(0), block: integer(1), bits };
  });
}
