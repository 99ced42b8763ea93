import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { textAfterEdit } from './index/edit-text.js';
import {
  IterationObservers,
  type IterationChange,
  type IterationObserver,
} from '../sessions/iteration-observers.js';
import type { StoredIteration } from '../sessions/iteration.js';
import type { SessionWrite } from '../sessions/session-writer.service.js';
import { facetTerms, identifierTerms, sharedTerms } from './index/facets.js';
import { PostingsBuilder, postingsOf, type Posting } from './index/prompt-index.js';
import { termsOf, wordTerm } from './index/terms.js';
import { FacetsRepository } from './storage/facets.repository.js';
import { PostingsRepository } from './storage/postings.repository.js';
import type { RebuildPass } from './storage/rebuilds.repository.js';
import { RowsRepository, type Indexable } from './storage/rows.repository.js';
import { TextsRepository, type SearchText } from './storage/texts.repository.js';
import { WordsRepository } from './storage/words.repository.js';

/** How much text is indexed before other requests get a turn. */
const CHARACTERS_PER_TURN = 32_000;
const ITERATIONS_PER_READ = 200;

/** An upscale or a retouch with no prompt of its own shows what its parent does, as an edit may. */
const inherits = ({ operation, prompt }: Indexable): boolean =>
  operation === 'edit' || (operation !== 'generate' && prompt === '');

const indicesOf = (iterations: Indexable[]): number[] => iterations.map(({ index }) => index);

/** Keeps the stored index in step with every write, in that write's transaction. */
@Injectable()
export class Indexer implements IterationObserver {
  constructor(
    private readonly postings: PostingsRepository,
    private readonly words: WordsRepository,
    private readonly facets: FacetsRepository,
    private readonly texts: TextsRepository,
    private readonly rows: RowsRepository,
    observers: IterationObservers,
  ) {
    observers.register(this);
  }

  async recorded(sessionKey: number, iterations: StoredIteration[]): Promise<void> {
    await this.addWords(sessionKey, iterations);
    await this.facets.add(sessionKey, facetPostings(sessionKey, iterations));
  }

  async changed(write: SessionWrite, changes: IterationChange[]): Promise<void> {
    const { key } = write.session;
    const only = (one: keyof IterationChange, other: keyof IterationChange): Posting[] => {
      const terms = changes.map((change) => {
        const kept = facetTerms(change[other]);
        return [
          change.after.index,
          facetTerms(change[one]).filter((term) => !kept.includes(term)),
        ] as const;
      });
      return postingsOf(key, new Map(terms));
    };
    await this.facets.subtract(key, only('before', 'after'));
    await this.facets.add(key, only('after', 'before'));

    const reworded = changes.filter(
      ({ before, after }) =>
        before.prompt !== after.prompt ||
        before.revisedPrompt !== after.revisedPrompt ||
        inherits(before) !== inherits(after) ||
        (inherits(after) && before.parentIndex !== after.parentIndex),
    );
    await this.reindexWords(
      write,
      reworded.map(({ after }) => after.index),
    );
  }

  async erased(write: SessionWrite, iterations: StoredIteration[]): Promise<void> {
    await this.facets.subtract(write.session.key, facetPostings(write.session.key, iterations));
    await this.reindexWords(write, indicesOf(iterations));
  }

  async purging(sessionKey: number): Promise<boolean> {
    const terms = await this.postings.purge(sessionKey);
    if (terms.length === 0)
      return (await this.facets.purge(sessionKey)) || this.texts.purge(sessionKey);
    await this.words.removeUnused(terms);
    return true;
  }

  /** One pass over some iterations, which writes since the index was emptied may have indexed. */
  async rebuild(pass: RebuildPass, sessionKey: number, iterations: Indexable[]): Promise<void> {
    if (pass !== 'words') {
      const termsFor = pass === 'facets' ? sharedTerms : identifierTerms;
      return this.facets.add(sessionKey, facetPostings(sessionKey, iterations, termsFor));
    }
    const terms = await this.removeWords(sessionKey, indicesOf(iterations));
    await this.addWords(sessionKey, iterations);
    await this.words.removeUnused(terms);
  }

  /** Indexes these iterations as they are stored, with the edits that inherit from them. */
  private async reindexWords(write: SessionWrite, changed: number[]): Promise<void> {
    if (changed.length === 0) return;
    const { key } = write.session;
    const dependents = await this.texts.findDependents(key, changed);
    const indices = [...new Set([...changed, ...dependents])].sort((one, other) => one - other);
    const terms = await this.removeWords(key, indices);
    for (let start = 0; start < indices.length;) {
      const part = indices.slice(start, start + ITERATIONS_PER_READ);
      const { iterations, read } = await this.rows.indexable(key, part);
      await this.addWords(key, iterations);
      start += read;
    }
    await this.releaseWords(write, terms);
  }

  private async addWords(sessionKey: number, iterations: Indexable[]): Promise<void> {
    const sources = await this.sourcesOf(sessionKey, iterations);
    const texts: SearchText[] = [];
    const builder = new PostingsBuilder(sessionKey);
    const wordsByTerm = new Map<string, string>();
    let characters = 0;
    for (const iteration of iterations) {
      const { index, prompt, revisedPrompt, parentIndex } = iteration;
      const parent = inherits(iteration) ? sources.get(parentIndex ?? -1) : undefined;
      // Past an erased parent, the source may be one that this loop has just given a text.
      const source = parent && (sources.get(parent.index) ?? parent);
      const own = source ? textAfterEdit(source.text, prompt) : prompt;
      // It comes first, since a prompt may end in a `--no` that denies all the rest.
      const text = revisedPrompt ? `${revisedPrompt} ; ${own}` : own;
      sources.set(index, { index, text });
      if (text !== prompt) texts.push({ index, sourceIndex: source?.index ?? null, text });
      const { terms, words } = termsOf(text);
      builder.add(index, terms);
      for (const word of words) wordsByTerm.set(wordTerm(word), word);
      if ((characters += text.length) > CHARACTERS_PER_TURN) characters = await setImmediate(0);
    }
    await this.texts.put(sessionKey, texts);
    const newTerms = await this.postings.add(sessionKey, builder.build());
    await this.words.add([...new Set(newTerms)].flatMap((term) => wordsByTerm.get(term) ?? []));
  }

  /** By a parent's index: the text that its edits go on from, where it is not among these. */
  private async sourcesOf(
    sessionKey: number,
    iterations: Indexable[],
  ): Promise<Map<number, { index: number; text: string }>> {
    const among = new Set(indicesOf(iterations));
    const parents = iterations.filter(inherits).flatMap(({ parentIndex }) => parentIndex ?? []);
    const outside = [...new Set(parents)].filter((index) => !among.has(index));
    const found = outside.length > 0 ? await this.texts.findNearestLive(sessionKey, outside) : [];
    return new Map(found.map(({ start, ...source }) => [start, source]));
  }

  /** Returns the terms that only these iterations had in their blocks. */
  private async removeWords(sessionKey: number, indices: number[]): Promise<string[]> {
    await this.texts.remove(sessionKey, indices);
    const masks = postingsOf(sessionKey, new Map(indices.map((index) => [index, ['']])));
    const terms = new Set<string>();
    for (const mask of masks) {
      for (const term of await this.postings.clear(mask, mask.bits)) terms.add(term);
    }
    return [...terms];
  }

  private async releaseWords({ afterCommit }: SessionWrite, terms: string[]): Promise<void> {
    if (terms.length === 0) return;
    await this.words.removeUnused(terms);
    // Two writes that release a word at once each see the other's use of it, until they commit.
    afterCommit.push(() => this.words.removeUnusedAlone(terms));
  }
}

function facetPostings(
  sessionKey: number,
  iterations: Indexable[],
  termsFor = facetTerms,
): Posting[] {
  return postingsOf(
    sessionKey,
    new Map(iterations.map((iteration) => [iteration.index, termsFor(iteration)])),
  );
}
