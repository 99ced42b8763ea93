// How iterations and searches are written for Postgres's text search. Our own tokens are the
// lexemes, so none of its parsers or dictionaries takes part.
import { createHash } from 'node:crypto';
import { groupBy } from '../../platform/collections/group-by.js';
import type { Run, Wanted } from '../corpus/corpus.js';

/** The term of an iteration that shows what its parent does. */
export const EDIT = ':is edit';
/** The term of a prompt whose positions are not stored, as they pass what a `tsvector` can hold. */
const LONG = ':is long';
const MAX_POSITION = 16_383;
const MAX_POSITIONS_OF_A_TERM = 255;
const MAX_TERM_LENGTH = 48;
/** More tokens than this narrow a search no further. */
const MAX_RUN_LENGTH = 32;

export const quoted = (term: string): string => `'${term.replace(/['\\]/g, '$&$&')}'`;

const startOf = (token: string): string => token.slice(0, MAX_TERM_LENGTH).toWellFormed();

/** A long token is cut short, and told from others by its hash. */
export function wordTerm(token: string): string {
  if (token.length <= MAX_TERM_LENGTH || token.startsWith(':')) return token;
  return `${startOf(token)} ${createHash('sha256').update(token).digest('base64url').slice(0, 12)}`;
}

/** The `tsvector` of a prompt's tokens, in their places, and of some other terms. */
export function vectorOf(tokens: string[], others: string[]): string {
  const places = [...groupBy(tokens.keys(), (at) => wordTerm(tokens[at] ?? ''))];
  const isLong =
    tokens.length > MAX_POSITION || places.some(([, own]) => own.length > MAX_POSITIONS_OF_A_TERM);
  const words = places.map(([term, own]) =>
    isLong ? quoted(term) : `${quoted(term)}:${own.map((at) => at + 1).join()}`,
  );
  return [...words, ...[...others, ...(isLong ? [LONG] : [])].map(quoted)].join(' ');
}

/** Whether the words are asked of one row, or of the rows of a chain of edits taken together. */
type Reach = 'row' | 'chain';

/**
 * The `tsquery` of some words, or `true` if every row has them and `false` if none does. For a
 * row it also fits an edit with only one of the words, as that may inherit the others.
 */
export function queryOf(wanted: Wanted, reach: Reach): string | boolean {
  if ('tokens' in wanted) return runQuery(wanted, reach);
  const isAll = 'all' in wanted;
  const parts = (isAll ? wanted.all : wanted.any).map((part) => queryOf(part, reach));
  if (parts.includes(!isAll)) return !isAll;
  const queries = parts.filter((part) => typeof part === 'string');
  if (queries.length <= 1) return queries[0] ?? isAll;
  const [all, any] = [`(${queries.join(' & ')})`, `(${queries.join(' | ')})`];
  if (!isAll) return any;
  return reach === 'row' ? `(${all} | ${quoted(EDIT)} & ${any})` : all;
}

function runQuery({ tokens, isPrefix }: Run, reach: Reach): string | true {
  const terms = tokens
    .map((token, at) =>
      isPrefix && at === tokens.length - 1
        ? `${quoted(startOf(token))}:*`
        : quoted(wordTerm(token)),
    )
    .slice(-MAX_RUN_LENGTH);
  if (terms.length <= 1) return terms[0] ?? true;
  // The terms of a chain are put together without their positions.
  if (reach === 'chain') return `(${terms.join(' & ')})`;
  return `(${terms.join(' <-> ')} | ${quoted(LONG)} & ${terms.join(' & ')})`;
}
