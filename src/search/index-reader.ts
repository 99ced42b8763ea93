import { groupBy } from '../common/group-by.js';
import type { Filter, NameField, NumberField } from '../matching/filters.js';
import { partsOfName, standsForName } from '../matching/names.js';
import { joinedAt, patternOf, type QueryWord } from '../matching/pattern.js';
import type { Query } from '../matching/query.js';
import { fold } from '../matching/tokens.js';
import { needsNames, type Name, type Vocabulary } from './interpret/names-in-query.js';
import type { FacetReader } from './facet-reader.service.js';
import type { Condition } from './index/bounds.js';
import { numberOfValue, exactRange, rangesOf, type TermRange } from './index/facets.js';
import { withBatchedLookups } from './index/matches.js';
import { looseBounds, weightInUse } from './index/pattern-bounds.js';
import {
  bitOf,
  blockOf,
  filterRows,
  filterByTerms,
  type Posting,
  type PromptIndex,
} from './index/prompt-index.js';
import type { SearchRow, RowsRepository } from './storage/rows.repository.js';

export type SearchScope = PromptIndex<SearchRow>;

/** The index of one session, or of the library, for one request. */
export class IndexReader {
  private readonly vocabularies = new Map<Query, Promise<Vocabulary>>();
  private names?: Promise<Name[]>;
  private narrowings = 0;

  constructor(
    private readonly sessionKey: number | undefined,
    private readonly readNames: () => Promise<Name[]>,
    readonly all: SearchScope,
    private readonly facets: FacetReader,
    private readonly rows: RowsRepository,
  ) {}

  /** What the prompts and names in use have of a query's words. */
  vocabularyOf(query: Query): Promise<Vocabulary> {
    const vocabulary = this.vocabularies.get(query) ?? this.readVocabulary(query);
    this.vocabularies.set(query, vocabulary);
    return vocabulary;
  }

  private async readVocabulary(query: Query): Promise<Vocabulary> {
    const said = query.phrases.flatMap(({ words }) => words);
    const joined = query.phrases.flatMap(({ words }) =>
      words.flatMap((_, at) => joinedAt(words, at) ?? []),
    );
    const words: QueryWord[] = [...said, ...joined];
    const weights = await withBatchedLookups(this.all, (lookUp) => {
      // Asked now, in the same query, since the likeliest interpretation will need the answers.
      looseBounds({ ...patternOf(said, [], query.hasFillerWords), wordSets: [] }, lookUp);
      return new Map(words.map((word) => [word.text, weightInUse(word, lookUp)]));
    });
    const vocabulary = { weightOf: ({ text }: QueryWord) => weights.get(text) ?? 0, names: [] };
    if (!needsNames(query, vocabulary)) return vocabulary;
    const unknown = said.flatMap(({ text }) => (weights.get(text) ? [] : text));
    return { ...vocabulary, names: await this.namesInUse(unknown) };
  }

  /** The index of just the iterations that pass some filters. */
  async where(filters: Filter[], index = this.all): Promise<SearchScope> {
    if (filters.length === 0) return index;
    const isNamed = filters.some((filter) => filter.kind === 'name' && filter.field !== 'file');
    const names = isNamed ? await this.namesInUse() : [];
    const ranges = new Map<string, TermRange[]>();
    const added = new Map<string, Posting[]>();
    const conditions: Condition[] = [];
    const newTerm = (): string => `filter ${this.narrowings++}`;
    for (const filter of filters) {
      // A negated period cannot be told by the hour, so its rows alone decide.
      if (filter.kind === 'time' && filter.negated) continue;
      const groups = filter.kind === 'label' ? [[]] : rangesOf(filter, names);
      const terms = groups.map((group) => {
        const term = newTerm();
        ranges.set(term, group);
        added.set(term, []);
        return term;
      });
      if (filter.kind === 'label')
        added.set(terms.join(), await this.labelled(filter.labels, terms.join()));
      conditions.push(filter.negated ? { not: { all: terms } } : { all: terms });
    }
    const isFaceted = filters.some(({ kind }) => kind !== 'label');
    const unions = isFaceted ? await this.facets.unions(this.sessionKey, ranges) : [];
    for (const [term, postings] of groupBy(unions, (posting) => posting.term))
      added.set(term, postings);
    return filterRows(filterByTerms(index, { all: conditions }, added), (row) =>
      isInTime(row, filters),
    );
  }

  /** The index of just the iterations with a name that a text stands for, if any has one. */
  async named(text: string, index: SearchScope): Promise<SearchScope | undefined> {
    const parts = partsOfName(text);
    const names = await this.namesInUse([fold(text), ...parts]);
    const fitting = names.filter(
      ({ field, value }) => field !== 'label' && standsForName(text, value),
    );
    if (fitting.length === 0) {
      // A file is known by the words of its name, one by one.
      const inFiles = names.flatMap(({ field, value }) => (field === 'file' ? value : []));
      const isFile = parts.length > 1 && parts.every((part) => inFiles.includes(part));
      return isFile ? this.where([{ kind: 'name', field: 'file', value: text }], index) : undefined;
    }
    const term = `filter ${this.narrowings++}`;
    const ranges = fitting.map(({ field, value }) => exactRange(`${field} ${value}`));
    const postings = await this.facets.unions(this.sessionKey, new Map([[term, ranges]]));
    return filterByTerms(index, term, new Map([[term, postings]]));
  }

  async labels(): Promise<string[]> {
    const names = await this.namesInUse();
    return names.flatMap(({ field, value }) => (field === 'label' ? value : [])).sort();
  }

  /** The values of a facet that are in use, in their order. */
  valuesOf(field: NumberField | NameField, limit?: number): Promise<string[]> {
    return this.facets.values(this.sessionKey, field, limit);
  }

  async numbersOf(field: NumberField, limit?: number): Promise<string[]> {
    return (await this.valuesOf(field, limit)).flatMap(
      (value) => numberOfValue(field, value) ?? [],
    );
  }

  private async namesInUse(fileWords: string[] = []): Promise<Name[]> {
    const listed = await (this.names ??= this.readNames());
    return [...listed, ...(await this.facets.fileNames(this.sessionKey, fileWords))];
  }

  private async labelled(labels: string[], term: string): Promise<Posting[]> {
    const postings = new Map<string, Posting>();
    for (const place of await this.rows.labelled(labels, this.sessionKey)) {
      const block = blockOf(place);
      const key = `${block.sessionKey} ${block.block}`;
      postings.set(key, {
        ...block,
        term,
        bits: (postings.get(key)?.bits ?? 0n) | bitOf(place.index),
      });
    }
    return [...postings.values()];
  }
}

export function isInTime({ timestamp }: SearchRow, filters: Filter[]): boolean {
  return filters.every((filter) => {
    if (filter.kind !== 'time') return true;
    const { from, to, negated = false } = filter;
    return (!(from && timestamp < from) && !(to && timestamp >= to)) !== negated;
  });
}
