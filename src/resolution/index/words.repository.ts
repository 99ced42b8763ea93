import { Injectable } from '@nestjs/common';
import { chunks } from '../../platform/collections/chunks.js';
import { Database } from '../../platform/database/database.service.js';
import type { Lookup, LookupAnswer } from '../corpus/corpus.js';
import { sessionRange } from './term-counts.repository.js';
import { wordTerm } from './terms.js';
import { keysOfLookup, keysOfWord } from './word-keys.js';

/** A fragment in more words than this is common enough to be found by reading prompts. */
const MAX_WORDS = 100;
/** So is one in this many of the whole library's. */
const MAX_CANDIDATES = 1000;

/** On the embedded engine, every other request waits while a statement runs. */
const WORDS_PER_WRITE = 400;

const UNUSED = 'NOT EXISTS (SELECT FROM all_term_counts WHERE term = all_words.term OFFSET 0)';

const arrayLiteral = (keys: number[]): string => `{${keys.join()}}`;

/**
 * The words of all namespaces; `term_counts` tells which sessions use one. Writers of different
 * sessions share its rows and never wait for one another, so a word may be filed twice.
 */
@Injectable()
export class WordsRepository {
  constructor(private readonly db: Database) {}

  /** Answers each lookup from one session's words, or from all. The function is in the migration. */
  async lookUp(lookups: Lookup[], sessionKey?: number): Promise<LookupAnswer[]> {
    const answers = await this.db.queryPrepared<{ words: string[] | null; candidates: number }>(
      'SELECT words, candidates FROM look_up_words($1, $2, $3, $4, $5, $6, $7)',
      [
        lookups.map(({ relation }) => relation),
        lookups.map(({ text }) => text),
        lookups.map(({ text }) => wordTerm(text)),
        lookups.map((lookup) => arrayLiteral(keysOfLookup(lookup))),
        ...sessionRange(sessionKey),
        MAX_CANDIDATES,
      ],
    );
    return answers.map(({ words, candidates }, position) => {
      const tooMany = candidates >= MAX_CANDIDATES || (words?.length ?? 0) > MAX_WORDS;
      return tooMany && lookups[position]?.relation !== 'resembles' ? undefined : (words ?? []);
    });
  }

  /** The namespace's words that were filed last. */
  async newest(count: number): Promise<string[]> {
    const [found] = await this.db.query<{ words: string[] | null }[]>(
      'SELECT json_agg(word) AS words FROM (SELECT word FROM words ORDER BY key DESC LIMIT $1) newest',
      [count],
    );
    return found?.words ?? [];
  }

  /** Locks the words that are there against removal, and files the rest. */
  async add(words: string[]): Promise<void> {
    for (const chunk of chunks(words, WORDS_PER_WRITE)) await this.addChunk(chunk);
  }

  /** Of these terms, forgets the words that no prompt holds, and that no writer is about to use. */
  async removeUnused(terms: string[]): Promise<void> {
    for (const chunk of chunks(terms, WORDS_PER_WRITE)) await this.removeUnusedChunk(chunk);
  }

  private async addChunk(words: string[]): Promise<void> {
    const held = await this.db.queryPrepared<{ word: string }>(
      `SELECT word FROM unnest((SELECT $1::text[])) AS wanted,
       LATERAL (SELECT word FROM all_words WHERE term = wanted FOR KEY SHARE SKIP LOCKED) AS held`,
      [words.map(wordTerm)],
    );
    const known = new Set(held.map(({ word }) => word));
    const fresh = words.filter((word) => !known.has(word));
    if (fresh.length === 0) return;
    await this.db.queryPrepared(
      `INSERT INTO all_words (term, word, keys)
       SELECT term, word, keys::int[] FROM unnest((SELECT $1::text[]), (SELECT $2::text[]), (SELECT $3::text[]))
         AS new (term, word, keys)`,
      [fresh.map(wordTerm), fresh, fresh.map((word) => arrayLiteral(keysOfWord(word)))],
    );
  }

  private async removeUnusedChunk(terms: string[]): Promise<void> {
    const locked = await this.db.query<{ key: string }[]>(
      `SELECT key FROM all_words WHERE term = ANY($1::text[]) AND ${UNUSED} FOR UPDATE SKIP LOCKED`,
      [terms],
    );
    if (locked.length === 0) return;
    // Asked again, as a writer may have committed between that statement's snapshot and its locks.
    await this.db.query(`DELETE FROM all_words WHERE key = ANY($1::bigint[]) AND ${UNUSED}`, [
      locked.map(({ key }) => key),
    ]);
  }
}
