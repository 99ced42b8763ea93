import type { Page, TimelineItem } from '../api/types.js';
import { isParentGuessed } from '../session/parent-guess.js';

type Listed = 'index' | 'imageHash' | 'timestamp' | 'prompt' | 'change' | 'operation';
type Lineage = 'parentIndex' | 'ancestorIndex' | 'parentBy';
type Annotation = 'labels' | 'rating' | 'note';

export interface HistoryEntry extends Pick<TimelineItem, Listed | Lineage | Annotation> {
  isGuess: boolean;
  /** Equal for the pictures of one batch: all that was recorded but seeds. Empty if nothing was. */
  recipe: string;
  /** When it was asked for, by `performance.now()`. */
  readAt: number;
}

/** The position of an iteration among entries, newest first. If it is gone, of the next older. */
export const positionOf = (entries: HistoryEntry[], wanted: number): number =>
  entries.findIndex(({ index }) => index <= wanted);

/** The session's `updatedAt` when a page was asked for, and the time. */
interface Reading {
  version: string;
  at: number;
}

/** The indices from `lowest` to just under `below`, and the cursor that fetches them. */
export interface Range {
  below: number;
  lowest: number;
  cursor?: string;
  entries: HistoryEntry[];
  /** Undefined while it may lack entries. */
  reading?: Reading;
}

export interface Needs {
  version: string;
  /** The indices in view. */
  lowest: number;
  highest: number;
  /** What was read before this time is read again, even if it is out of view. */
  readAfter: number;
}

function entryOf(item: TimelineItem, readAt: number): HistoryEntry {
  const { index, imageHash, timestamp, prompt, change, operation } = item;
  const { parentIndex, ancestorIndex, parentBy, labels, rating, note } = item;
  return {
    ...{ index, imageHash, timestamp, prompt, change, operation },
    ...{ parentIndex, ancestorIndex, parentBy, labels, rating, note },
    isGuess: isParentGuessed(item),
    recipe: recipeOf(item),
    readAt,
  };
}

function recipeOf({ prompt, operation, inputs, dimensions, parameters }: TimelineItem): string {
  if (prompt === '' && Object.keys(parameters).length === 0) return '';
  return JSON.stringify(
    [prompt, operation, inputs, dimensions, parameters],
    (key, value: unknown) => (/seeds?$/i.test(key) ? undefined : value),
  );
}

/**
 * A session's iterations, newest first. The API says that a session changed but not where, so after
 * a change the newest page is read again, and an older page only once it is needed.
 */
export class HistoryCache {
  entries: HistoryEntry[] = [];
  /** Newest first, and with no gap between them. */
  private ranges: Range[] = [{ below: Infinity, lowest: 0, entries: [] }];

  get isComplete(): boolean {
    return this.ranges.every(({ reading }) => reading);
  }

  /** The range to read now, if any is needed. */
  nextRange({ version, lowest, highest, readAfter }: Needs): Range | undefined {
    const stale = this.ranges.filter(({ reading }) => reading?.version !== version);
    return (
      stale.find(({ below }) => below === Infinity) ??
      stale.find((range) => range.lowest <= highest && range.below > lowest) ??
      stale.find(({ reading }) => !reading || reading.at < readAfter)
    );
  }

  addPage(read: Range, { items, nextCursor }: Page<TimelineItem>, reading: Reading): void {
    const lowest = nextCursor ? (items.at(-1)?.index ?? 0) : 0;
    const fresh = items.map((item) => entryOf(item, reading.at));
    const [cut, ...older] = this.ranges.filter((range) => range.lowest < lowest);
    this.ranges = [
      ...this.ranges.filter((range) => range.below > read.below),
      { ...read, lowest, entries: fresh, reading },
      ...(cut && nextCursor ? [remainderOf(cut, lowest, nextCursor)] : []),
      ...older,
    ];
    this.entries = this.ranges.flatMap(({ entries }) => entries);
  }
}

/** What is left of a range after a page that ended at `below`. */
function remainderOf(range: Range, below: number, cursor: string): Range {
  const entries = range.entries.filter(({ index }) => index < below);
  // If the page ended among iterations that are new to the range, more of them may follow.
  const isKnown = range.below === below || range.entries.some(({ index }) => index === below);
  const reading = isKnown && entries.length > 0 ? range.reading : undefined;
  return { below, lowest: range.lowest, cursor, entries, reading };
}
