import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { facetTerms } from '../matching/index/facets.js';
import {
  bitOf,
  postingsOf,
  type IndexedPrompt,
  type PromptIndex,
} from '../matching/index/prompt-index.js';
import { rememberedWords } from '../matching/index/remembered-words.js';
import { termsOf, wordTerm } from '../matching/index/terms.js';
import { IterationObservers, type IterationObserver } from '../sessions/iteration-observers.js';
import type { StoredIteration } from '../sessions/iteration.js';
import type { SessionWrite } from '../sessions/session-writer.service.js';
import { PostingsRepository } from './postings.repository.js';
import { WordsRepository } from './words.repository.js';

/** How much text is indexed before other requests get a turn. */
const CHARACTERS_A_TURN = 32_000;

/** Keeps the stored index in step with every write, in that write's transaction, and opens it. */
@Injectable()
export class PromptIndexService implements IterationObserver {
  constructor(
    private readonly postings: PostingsRepository,
    private readonly words: WordsRepository,
    observers: IterationObservers,
  ) {
    observers.register(this);
  }

  /** The index of one session, or of all, for one request. */
  open<Row extends IndexedPrompt>(
    sessionKey: number | undefined,
    rows: PromptIndex<Row>['rows'],
  ): PromptIndex<Row> {
    return {
      postings: (terms, limit, before) => this.postings.find(terms, { sessionKey, limit, before }),
      postingsAt: (keys) => this.postings.findAt(keys),
      words: rememberedWords((lookups) => this.words.lookUp(lookups, sessionKey)),
      rows,
    };
  }

  async recorded(sessionKey: number, iterations: StoredIteration[]): Promise<void> {
    const termsByIndex = new Map<number, string[]>();
    const wordsByTerm = new Map<string, string>();
    let characters = 0;
    for (const { index, prompt, parameters, timestamp } of iterations) {
      const { terms, words } = termsOf(prompt);
      termsByIndex.set(index, [...terms, ...facetTerms(parameters, timestamp)]);
      for (const word of words) wordsByTerm.set(wordTerm(word), word);
      if ((characters += prompt.length) > CHARACTERS_A_TURN) characters = await setImmediate(0);
    }
    const newTerms = await this.postings.append(sessionKey, postingsOf(sessionKey, termsByIndex));
    await this.words.add([...new Set(newTerms)].flatMap((term) => wordsByTerm.get(term) ?? []));
  }

  async erased(write: SessionWrite, iterations: StoredIteration[]): Promise<void> {
    for (const { index } of iterations) await this.remove(write, index);
  }

  private async remove(write: SessionWrite, index: number): Promise<void> {
    const sessionKey = write.session.key;
    const removed = await this.postings.removeHolding({ sessionKey, index });
    const remaining = removed
      .map((posting) => ({ ...posting, bits: posting.bits ^ bitOf(index) }))
      .filter(({ bits }) => bits !== 0n);
    await this.postings.append(sessionKey, remaining);
    const terms = removed.map(({ term }) => term);
    await this.letGo(write, terms);
  }

  async purging(sessionKey: number): Promise<boolean> {
    await this.words.removeUnused(await this.postings.removeSession(sessionKey));
    return false;
  }

  private async letGo({ afterCommit }: SessionWrite, terms: string[]): Promise<void> {
    if (terms.length === 0) return;
    await this.words.removeUnused(terms);
    // Two writes that let go of a word at once each see the other's use of it, until they commit.
    afterCommit.push(() => this.words.removeUnusedAlone(terms));
  }
}
