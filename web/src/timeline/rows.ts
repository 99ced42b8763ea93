import type { HistoryEntry } from './history.js';

export interface Line {
  lane: number;
  /** The parent that it leads to was guessed. */
  isGuess: boolean;
}

/** The lines of the branch graph that cross a row. */
export interface Lines {
  /** The lane of the row's dot, which stands for its first picture. Most strips have none. */
  dot?: number;
  /** Those that come from above and end at the dot. */
  ending: Line[];
  passing: Line[];
  /** It may join a passing line to the same parent. If no lane is free, it is cut short. */
  leaving?: Line & { isCut?: boolean };
}

type Entries = [HistoryEntry, ...HistoryEntry[]];

/** A step's first picture with its change, or a strip of the others of its batch. */
export interface Row {
  entries: Entries;
  isStrip: boolean;
  batchSize: number;
  /** Set when the step goes on from something other than the single picture below it. */
  branchesFrom?: number;
  lines: Lines;
}

interface BatchRow extends Omit<Row, 'lines'> {
  /** The first picture of its batch, whose ancestor the row's line leads to. */
  head: HistoryEntry;
  hasDot: boolean;
}

const STRIP_LENGTH = 4;
/** More lanes would leave no room for text. One extra lane is only for lines to the next dot. */
const LONG_LANES = 4;

function belongsTo(batch: Entries, entry: HistoryEntry): boolean {
  const [head] = batch;
  if (entry.recipe === '' || entry.recipe !== head.recipe) return false;
  // Any other operation works on its parent's picture, so doing it again is a further step.
  const follows = entry.operation === 'generate' && entry.ancestorIndex === batch.at(-1)?.index;
  return follows || entry.ancestorIndex === head.ancestorIndex;
}

/** Newest batch first; within one, oldest first. */
function batchesOf(entries: HistoryEntry[]): Entries[] {
  const batches: Entries[] = [];
  for (const entry of entries.toReversed()) {
    const batch = batches.at(-1);
    if (batch && belongsTo(batch, entry)) batch.push(entry);
    else batches.push([entry]);
  }
  return batches.reverse();
}

/** The indices of the batch that an iteration belongs to, oldest first. */
export function batchOf(entries: HistoryEntry[], wanted: number): number[] {
  const batch = batchesOf(entries).find((each) => each.some(({ index }) => index === wanted));
  return batch?.map(({ index }) => index) ?? [];
}

/** A picture that later work went on from starts a strip, so that a line can end at it. */
function placeBatch(batch: Entries, parents: Set<number | null>, below?: Entries): BatchRow[] {
  const [head, ...others] = batch;
  const { ancestorIndex, parentIndex } = head;
  const isPlain =
    below?.length === 1 && below[0].index === ancestorIndex && ancestorIndex === parentIndex;
  const shared = { head, batchSize: batch.length };
  const branchesFrom = isPlain ? undefined : (ancestorIndex ?? undefined);
  const rows: BatchRow[] = [
    { ...shared, entries: [head], isStrip: false, hasDot: true, branchesFrom },
  ];
  // If only a batch's last picture has children, their lines lead to the batch as a whole.
  const isForked = batch.slice(0, -1).some(({ index }) => parents.has(index));
  for (const entry of others) {
    const hasDot = isForked && parents.has(entry.index);
    const row = rows.at(-1);
    if (row?.isStrip && row.entries.length < STRIP_LENGTH && !hasDot) row.entries.push(entry);
    else rows.push({ ...shared, entries: [entry], isStrip: true, hasDot });
  }
  return rows;
}

/** Lays out entries, given newest first, as rows of one height. */
export function rowsOf(entries: HistoryEntry[]): Row[] {
  const batches = batchesOf(entries);
  const parents = new Set(batches.map(([head]) => head.ancestorIndex));
  const placed = batches.flatMap((batch, at) => placeBatch(batch, parents, batches[at + 1]));

  const dotAt = new Map<number, number>();
  for (const [at, { entries: inRow, head, hasDot }] of placed.entries()) {
    for (const { index } of inRow) dotAt.set(index, hasDot ? at : (dotAt.get(head.index) ?? at));
  }
  const oldestRead = entries.at(-1)?.index ?? 0;
  const targetOf = ({ ancestorIndex: index }: HistoryEntry): number | undefined =>
    index === null ? undefined : index < oldestRead ? Infinity : dotAt.get(index);

  /** The lines that are on their way down, each in a lane of its own. */
  let open: (Line & { target: number })[] = [];
  const lineOf = ({ lane, isGuess }: Line): Line => ({ lane, isGuess });
  return placed.map(({ head, hasDot, ...row }, at) => {
    const ending = open.filter(({ target }) => target === at).map(lineOf);
    open = open.filter(({ target }) => target !== at);
    const passing = open.map(lineOf);
    if (!hasDot) return { ...row, lines: { ending, passing } };

    const isFree = (lane: number): boolean =>
      lane < LONG_LANES && !passing.some((line) => line.lane === lane);
    const preferred = ending.map(({ lane }) => lane).sort();
    const dot = [...preferred, ...Array(LONG_LANES).keys()].find(isFree) ?? LONG_LANES;
    const target = targetOf(head);
    if (target === undefined) return { ...row, lines: { dot, ending, passing } };
    const shared = open.find((line) => line.target === target && line.isGuess === head.isGuess);
    if (shared) return { ...row, lines: { dot, ending, passing, leaving: lineOf(shared) } };
    const leaving = { lane: dot, isGuess: head.isGuess };
    if (dot === LONG_LANES && target !== nextDot(placed, at)) {
      return { ...row, lines: { dot, ending, passing, leaving: { ...leaving, isCut: true } } };
    }
    open.push({ ...leaving, target });
    return { ...row, lines: { dot, ending, passing, leaving } };
  });
}

function nextDot(rows: BatchRow[], from: number): number {
  let at = from + 1;
  while (rows[at]?.hasDot === false) at++;
  return at;
}
