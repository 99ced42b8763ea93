import { chunks } from '../../platform/collections/chunks.js';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import { type Entry, idOf, type IterationKey, newestFirst } from './corpus.js';
import { Description } from './description.js';
import { ENTRIES_PER_READ, type EntriesRepository, type EntryRow } from './entries.repository.js';
import { settingTerm } from './settings.js';
import { editedPicture } from './takes.js';

const sourceOf = ({ sessionKey, sourceIndex }: EntryRow): IterationKey[] =>
  sourceIndex === null ? [] : [{ sessionKey, index: sourceIndex }];

/** Reads entries, and works out from their ancestors what the edits among them inherit. */
export class EntryReader {
  /** By id: the entry, or for an erased iteration the one that its children inherit from. */
  private readonly known = new Map<string, Entry | undefined>();

  constructor(private readonly repository: EntriesRepository) {}

  /** In the order of the keys, less the erased. */
  async read(keys: IterationKey[]): Promise<Entry[]> {
    const rows = await this.rowsWithAncestors(keys);
    const slice = new TimeSlice();
    let previous: { row: EntryRow; entry?: Entry } | undefined;
    for (const row of rows.sort((one, other) => newestFirst(other, one))) {
      const [source] = sourceOf(row).map((key) => this.known.get(idOf(key)));
      // The pictures of a batch follow one another, and share one description.
      const twin = previous && isSameText(previous.row, row) ? previous.entry : undefined;
      const entry = toEntry(row, source, twin);
      this.known.set(idOf(row), entry ?? source);
      previous = { row, entry };
      await slice.yieldIfSpent();
    }
    return keys.flatMap((key) => {
      const entry = this.known.get(idOf(key));
      return entry?.index === key.index ? entry : [];
    });
  }

  /** For a long scan, whose entries must not all stay in memory. The edits' chains are kept. */
  forgetUnshared(entries: Entry[]): void {
    for (const entry of entries) if (!entry.source) this.known.delete(idOf(entry));
  }

  private async rowsWithAncestors(keys: IterationKey[]): Promise<EntryRow[]> {
    const rows = new Map<string, EntryRow>();
    const isNew = (key: IterationKey): boolean =>
      !this.known.has(idOf(key)) && !rows.has(idOf(key));
    for (let wanted = keys.filter(isNew), isFirst = true; wanted.length > 0; isFirst = false) {
      const found: EntryRow[] = [];
      for (const part of chunks(wanted, ENTRIES_PER_READ)) {
        found.push(...(await this.repository.find(part, !isFirst)).filter(isNew));
      }
      for (const row of found) rows.set(idOf(row), row);
      wanted = found.flatMap(sourceOf).filter(isNew);
    }
    return [...rows.values()];
  }
}

function isSameText(one: EntryRow, other: EntryRow): boolean {
  return (
    one.prompt === other.prompt &&
    one.revisedPrompt === other.revisedPrompt &&
    [one, other].every(({ sourceIndex, inputs }) => sourceIndex === null && inputs === null)
  );
}

function toEntry(row: EntryRow, parent?: Entry, twin?: Entry): Entry | undefined {
  const { sessionKey, index, prompt, revisedPrompt, rating, note, settings, inputs } = row;
  if (!settings) return undefined;
  const edited = editedPicture(inputs);
  const source = startOfEdit(parent, edited);
  const before = source?.description ?? (inputs && Description.of(''));
  const description =
    twin?.description ??
    before?.afterEdit(prompt, revisedPrompt) ??
    Description.of(prompt, revisedPrompt);
  return {
    ...{ sessionKey, index, prompt, revisedPrompt, rating, note, description, source, edited },
    dimensions: { width: row.width, height: row.height },
    timestamp: new Date(row.time),
    settings: [...settings, settingTerm('rating', String(rating))],
  };
}

/** The parent, unless the edit is another take of a picture that an ancestor was made from. */
function startOfEdit(parent: Entry | undefined, edited: string | undefined): Entry | undefined {
  for (let step = parent; step && edited; step = step.source) {
    if (step.edited === edited) return step.source;
  }
  return parent;
}
