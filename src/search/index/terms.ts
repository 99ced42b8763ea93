// The stored index depends on this file: a change needs a new version of it.
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { PromptText } from '../../matching/prompt-text.js';
import { isSpacedWord } from '../../matching/tokens.js';

/** The term of every iteration. No token holds a space, so a term with one is never a word. */
export const EVERYTHING = 'every iteration';

/** Pairs of words share this many terms, which bounds the index; scoring weeds out the strays. */
const PAIR_TERMS = 4096;
const MAX_TERM_LENGTH = 48;

/** A term of fixed length for a value of any length. */
function digestTerm(kind: string, value: string): string {
  return `${kind} ${createHash('sha256').update(value).digest('base64url').slice(0, 12)}`;
}

export function wordTerm(token: string): string {
  return token.length > MAX_TERM_LENGTH ? digestTerm('word', token) : token;
}

/** The term of prompts that hold a word only to deny it: "no fog". */
export function denialTerm(token: string): string {
  return `no ${wordTerm(token)}`;
}

export function adjacentTerm(first: string, second: string): string {
  return pairTerm(`${first} ${second}`);
}

export function nearTerm(one: string, other: string): string {
  return pairTerm(one < other ? `${one}  ${other}` : `${other}  ${one}`);
}

export function isPairTerm(term: string): boolean {
  return term.startsWith('pair ');
}

function pairTerm(pair: string): string {
  return `pair ${crc32(pair) % PAIR_TERMS}`;
}

/** The term that all copies of one prompt share. */
export function copyTerm(prompt: string): string {
  return digestTerm('copy', prompt);
}

export interface PromptTerms {
  terms: Set<string>;
  /** The words that belong in the vocabulary. */
  words: string[];
}

export function termsOf(prompt: string): PromptTerms {
  const text = new PromptText(prompt);
  const { tokens } = text;
  const affirmed = new Set(tokens.filter((_, position) => !text.denied.has(position)));
  const terms = new Set([EVERYTHING, copyTerm(prompt)]);
  for (const [position, token] of tokens.entries()) {
    terms.add(wordTerm(token));
    if (!affirmed.has(token)) terms.add(denialTerm(token));
    const next = tokens[position + 1];
    if (next) terms.add(adjacentTerm(token, next));
    for (const follower of text.followers(position)) {
      if (follower > position + 1) terms.add(nearTerm(token, tokens[follower] ?? ''));
    }
  }
  return { terms, words: tokens.filter(isSpacedWord) };
}
