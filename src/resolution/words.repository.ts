import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { queryPrepared } from '../database/query-prepared.js';
import { wordTerm } from '../matching/index/terms.js';
import {
  keysOfLookup,
  keysOfWord,
  type Lookup,
  type LookupAnswer,
} from '../matching/index/vocabulary.js';
import { LARGEST_INTEGER } from './postings.repository.js';

/** A fragment in more words than this is common enough to be found by reading prompts. */
const MOST_WORDS = 100;
/** Across sessions, a word counts once for each that has it. */
const MOST_ROWS = 4000;

/** A word is also filed under its session, so that one index serves a session and the library. */
const keyOfSession = (sessionKey: number): number => -sessionKey;
const arrayLiteral = (keys: number[]): string => `{${keys.join()}}`;

/** The vocabulary of each session. */
@Injectable()
export class WordsRepository {
  constructor(private readonly manager: EntityManager) {}

  /** Answers each lookup from one session's words, or from all. The function is in the migration. */
  async lookUp(lookups: Lookup[], sessionKey?: number): Promise<LookupAnswer[]> {
    if (lookups.length === 0) return [];
    const scope = sessionKey === undefined ? [] : [keyOfSession(sessionKey)];
    const answers = await queryPrepared<{ words: string[] | null; rows: number }>(
      this.manager,
      'SELECT words, row_count AS rows FROM look_up_words($1, $2, $3, $4, $5, $6, $7, $8)',
      [
        lookups.map(({ relation }) => relation),
        lookups.map(({ text }) => text),
        lookups.map(({ text }) => wordTerm(text)),
        lookups.map((lookup) => arrayLiteral(keysOfLookup(lookup))),
        sessionKey ?? 0,
        sessionKey ?? LARGEST_INTEGER,
        scope,
        MOST_ROWS,
      ],
    );
    return answers.map(({ words, rows }, position) => {
      const tooMany = rows >= MOST_ROWS || (words?.length ?? 0) > MOST_WORDS;
      return tooMany && lookups[position]?.relation !== 'resembles' ? undefined : (words ?? []);
    });
  }

  async add(sessionKey: number, words: string[], manager: EntityManager): Promise<void> {
    if (words.length === 0) return;
    const keys = words.map((word) => arrayLiteral([keyOfSession(sessionKey), ...keysOfWord(word)]));
    await manager.query(
      `INSERT INTO words (session_key, term, word, keys)
       SELECT $1, term, word, keys::int[] FROM unnest($2::text[], $3::text[], $4::text[]) AS new (term, word, keys)
       ON CONFLICT DO NOTHING`,
      [sessionKey, words.map(wordTerm), words, keys],
    );
  }

  /** Of these terms, forgets the words that no prompt of the session holds any more. */
  async removeUnused(sessionKey: number, terms: string[], manager: EntityManager): Promise<void> {
    await manager.query(
      `DELETE FROM words WHERE session_key = $1 AND term = ANY($2::text[])
       AND NOT EXISTS (SELECT FROM postings WHERE term = words.term AND session_key = $1)`,
      [sessionKey, terms],
    );
  }
}
