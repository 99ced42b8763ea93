import type { Page, TimelineItem } from '../api/types.js';
import { isParentGuessed } from '../session/parent-guess.js';

type Listed = 'index' | 'imageHash' | 'timestamp' | 'prompt' | 'change' | 'operation';
type Lineage = 'parentIndex' | 'ancestorIndex' | 'parentBy';
type Annotation = 'labels' | 'rating' | 'note';

export interface HistoryEntry extends Pick<TimelineItem, Listed | Lineage | Annotation> {
  isGuess: boolean;
  /** Equal for the pictures of one batch: all that was recorded but seeds. Empty if nothing was. */
  recipe: string;
  /** The session's `updatedAt` when this was read. */
  version: string;
}

/** Where a page starts: the entries below an index, and the cursor that fetches them. */
export interface PageStart {
  below: number;
  cursor?: string;
}

const HEAD: PageStart = { below: Infinity };

function entryOf(item: TimelineItem, version: string): HistoryEntry {
  const { index, imageHash, timestamp, prompt, change, operation } = item;
  const { parentIndex, ancestorIndex, parentBy, labels, rating, note } = item;
  return {
    ...{ index, imageHash, timestamp, prompt, change, operation },
    ...{ parentIndex, ancestorIndex, parentBy, labels, rating, note },
    isGuess: isParentGuessed(item),
    recipe: recipeOf(item),
    version,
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
 * a change the newest page is read again, and an older page only once it is looked at.
 */
export class HistoryCache {
  entries: HistoryEntry[] = [];
  private headVersion?: string;
  private pageStarts = [HEAD];
  private unread: PageStart[] = [];

  /** How many iterations are not erased, once every page has been read. */
  get count(): number | undefined {
    return this.unread.length === 0 ? this.entries.length : undefined;
  }

  /** The page to read now, if any is needed. */
  nextPage(version: string, isInView: (index: number) => boolean): PageStart | undefined {
    if (this.headVersion !== version) return HEAD;
    const stale = this.entries.find((entry) => entry.version !== version && isInView(entry.index));
    return stale ? this.pageStarts.findLast(({ below }) => below > stale.index) : this.unread[0];
  }

  addPage({ below }: PageStart, { items, nextCursor }: Page<TimelineItem>, version: string): void {
    const lowest = nextCursor ? (items.at(-1)?.index ?? 0) : 0;
    const isOutside = (mark: PageStart): boolean => mark.below > below || mark.below <= lowest;
    this.unread = this.unread.filter(isOutside);
    if (nextCursor && !this.pageStarts.some((mark) => mark.below === lowest)) {
      const next = { below: lowest, cursor: nextCursor };
      this.pageStarts = [...this.pageStarts, next].sort((a, b) => b.below - a.below);
      if (!this.entries.some(({ index }) => index === lowest)) this.unread.unshift(next);
    }
    if (below === HEAD.below) this.headVersion = version;
    this.entries = [
      ...this.entries.filter(({ index }) => index >= below),
      ...items.map((item) => entryOf(item, version)),
      ...this.entries.filter(({ index }) => index < lowest),
    ];
  }
}
