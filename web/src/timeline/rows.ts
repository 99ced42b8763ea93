import type { Entry } from './history.js';

/** The lines of the branch graph that cross a row, by lane. */
export interface Lines {
  lane: number;
  /** Those that come from above and end at this row's dot. */
  ending: number[];
  passing: number[];
  goesOn: boolean;
}

/** A step's first picture with its change, or a strip of the others of its batch. */
export interface Row {
  entries: Entry[];
  isStrip: boolean;
  batchSize: number;
  /** Set when the step goes on from something other than the step below it. */
  branchesFrom?: number;
  lines: Lines;
}

const STRIP_LENGTH = 4;
/** Branches past these share the last lane, or they would leave no room for the words. */
const MOST_LANES = 4;

/** Newest batch first; within one, oldest first. */
function batchesOf(entries: Entry[]): [Entry, ...Entry[]][] {
  const batches: [Entry, ...Entry[]][] = [];
  for (const entry of entries.toReversed()) {
    const batch = batches.at(-1);
    const last = batch?.at(-1);
    const isNext = entry.parentIndex === last?.parentIndex || entry.parentIndex === last?.index;
    if (entry.recipe !== '' && entry.recipe === last?.recipe && isNext) batch?.push(entry);
    else batches.push([entry]);
  }
  return batches.reverse();
}

/** Lays out entries, given newest first, as rows of one height. */
export function rowsOf(entries: Entry[]): Row[] {
  const batches = batchesOf(entries);
  const batchAt = new Map(batches.flatMap((batch, at) => batch.map(({ index }) => [index, at])));
  /** For each lane, the batch that its line runs down to. */
  const bound: number[] = [];
  const lanesWhere = (test: (batch: number) => boolean): number[] =>
    bound.flatMap((batch, lane) => (test(batch) ? lane : []));

  return batches.flatMap(([first, ...others], at) => {
    const ending = lanesWhere((batch) => batch === at);
    const passing = lanesWhere((batch) => batch > at);
    const free = lanesWhere((batch) => batch < at)[0] ?? Math.min(bound.length, MOST_LANES - 1);
    const lane = ending[0] ?? free;
    const parent = batchAt.get(first.parentIndex ?? -1);
    bound[lane] = Math.max(bound[lane] ?? at, parent ?? at);

    const batchSize = others.length + 1;
    const rows: Row[] = [
      {
        entries: [first],
        isStrip: false,
        batchSize,
        branchesFrom:
          parent !== undefined && parent !== at + 1 ? (first.parentIndex ?? undefined) : undefined,
        lines: { lane, ending, passing, goesOn: parent !== undefined },
      },
    ];
    const lines = { lane, ending: [], passing: lanesWhere((batch) => batch > at), goesOn: false };
    for (let start = 0; start < others.length; start += STRIP_LENGTH) {
      rows.push({
        entries: others.slice(start, start + STRIP_LENGTH),
        isStrip: true,
        batchSize,
        lines,
      });
    }
    return rows;
  });
}
