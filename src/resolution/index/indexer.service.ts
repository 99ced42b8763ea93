import { Injectable } from '@nestjs/common';
import { TimeSlice } from '../../platform/concurrency/time-slice.js';
import {
  type IterationObserver,
  IterationObservers,
} from '../../sessions/iterations/iteration-observers.js';
import type { StoredIteration } from '../../sessions/iterations/iteration.js';
import { Description } from '../corpus/description.js';
import { isNumber, settingsOf, settingTerm, valuesIn } from '../corpus/settings.js';
import { isSpacedWord } from '../text/tokens.js';
import { type SearchRow, SearchRowsRepository } from './search-rows.repository.js';
import { TermCountsRepository } from './term-counts.repository.js';
import { EDIT, vectorOf, wordTerm } from './terms.js';
import { WordsRepository } from './words.repository.js';

/** On the embedded engine, every other request waits while a statement runs. */
const CHARACTERS_PER_WRITE = 150_000;

/** An upscale or a retouch with no prompt of its own shows what its parent does, as an edit may. */
const inherits = ({ operation, prompt }: StoredIteration): boolean =>
  operation === 'edit' || (operation !== 'generate' && prompt === '');

/** Writes the index. A new iteration is indexed in the transaction that records it. */
@Injectable()
export class Indexer implements IterationObserver {
  constructor(
    private readonly rows: SearchRowsRepository,
    private readonly counts: TermCountsRepository,
    private readonly words: WordsRepository,
    observers: IterationObservers,
  ) {
    observers.register(this);
  }

  async recorded(sessionKey: number, iterations: StoredIteration[]): Promise<void> {
    const slice = new TimeSlice();
    let [rows, words, characters] = [[] as SearchRow[], new Map<string, string>(), 0];
    for (const iteration of iterations) {
      const { tokens } = Description.of(iteration.prompt, iteration.revisedPrompt).own;
      for (const word of tokens.filter(isSpacedWord)) words.set(wordTerm(word), word);
      const row = rowOf(iteration, tokens);
      rows.push(row);
      characters += row.terms.length;
      await slice.yieldIfSpent();
      if (characters < CHARACTERS_PER_WRITE && iteration !== iterations.at(-1)) continue;
      const entered = await this.rows.insert(sessionKey, rows);
      await this.words.add(entered.flatMap((term) => words.get(term) ?? []));
      [rows, words, characters] = [[], new Map<string, string>(), 0];
    }
  }

  async purging(sessionKey: number): Promise<boolean> {
    const terms = await this.counts.purge(sessionKey);
    await this.words.removeUnused(terms);
    return terms.length > 0 || this.rows.purge(sessionKey);
  }

  /** Drops the rows at `indices`, and indexes the live ones anew. Returns the terms that it released. */
  async replace(sessionKey: number, indices: number[], live: StoredIteration[]): Promise<string[]> {
    const left = await this.rows.delete(sessionKey, indices);
    await this.recorded(sessionKey, live);
    await this.words.removeUnused(left);
    return left;
  }
}

function rowOf(iteration: StoredIteration, tokens: string[]): SearchRow {
  const settings = settingsOf(iteration);
  // Nearly every seed is used once, so it has a column instead of a term.
  const [seed = null] = valuesIn(settings, 'seed').filter(isNumber);
  const others = settings.filter((term) => seed === null || term !== settingTerm('seed', seed));
  const terms = vectorOf(tokens, inherits(iteration) ? [...others, EDIT] : others);
  return { index: iteration.index, terms, settings, seed };
}
