import { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Passage } from '../text/pattern.js';
import { fold, tokenize } from '../text/tokens.js';
import { WEIGHT } from '../text/weights.js';
import { readHistory } from './history.js';
import { nestedIn } from './nested.js';
import { markSettings } from './named-settings.js';
import type { Clock } from './periods.js';
import { phraseOf, phrasesOf } from './phrases.js';
import * as positions from './position.js';
import type { Phrase, Position, Query } from './query.js';
import { assignRoles } from './roles.js';
import { mergeFilters } from './rules.js';
import { splitTyped } from './typed.js';
import { unappliedIn } from './unapplied.js';
import { DESCRIBING, WordPattern } from './word-pattern.js';
import { describes, is, hasRole, type Setting, type Word, type WordClass } from './word.js';
import { readWords } from './words.js';

const QUOTED = /^(?:"(.*)"|“(.*)”|「(.*)」)$/su;
const NAMED_EDIT = new WordPattern(`${DESCRIBING}|Order Picture&edit (?!ago)`);

/** A longer reference is a pasted prompt, so it is looked for as it stands. */
const MAX_WORDS = 150;
const FILLER = ['speaker', 'possessive', 'interjection', 'verb', 'auxiliary', 'pronoun'] as const;
const DENYING = ['negation', 'trailingNegation', 'remove', 'replace', 'into', 'away'] as const;
const EMPTY = {
  passages: [],
  words: [],
  phrases: [],
  unapplied: [],
  hasFillerWords: false,
  chatty: false,
};

/** Reads a reference into a query. It takes no word for the name of a setting but those of `settings`. */
export function parseReference(
  reference: string | number,
  clock: Clock,
  settings: Setting[] = [],
): Query {
  if (typeof reference === 'string') return parse(reference, clock, settings, true);
  if (!Number.isInteger(reference)) throw notWhole(reference);
  const position = { kind: 'index', index: reference, version: false } as const;
  return { ...EMPTY, text: String(reference), position };
}

/** The same for a search, in which an index or a keyword is plain text. */
export function parseSearch(text: string, clock: Clock, settings: Setting[] = []): Query {
  return parse(text, clock, settings, false);
}

const invalid = (why: string): PentimentoError => new PentimentoError('VALIDATION_FAILED', why);

export function notWhole(index: number | string): PentimentoError {
  return invalid(
    `An index is a whole number, and ${index} is not. To search the prompts for it, write "${index}" with the double quotes.`,
  );
}

function parse(input: string, clock: Clock, settings: Setting[], isReference: boolean): Query {
  const quoted = QUOTED.exec(input.trim())?.slice(1).join('');
  if ((quoted ?? input).trim() === '') {
    throw invalid('The text is empty. Give some words from a prompt.');
  }
  if (quoted !== undefined) return quotedQuery(quoted);

  const typed = splitTyped(input.trim(), clock, settings);
  const { sessionId, text, filters, lacked, rest, fault } = typed;
  if (isReference && text === '') {
    throw invalid(`Say which iteration of the session, as in '${input.trim()} latest'.`);
  }
  const plain = isReference ? positions.plainPosition(fold(text).trim()) : undefined;
  if (plain) return { ...EMPTY, text, sessionId, position: plain };
  const { label, rest: prose } = positions.splitLabel(rest);
  const { words, lexicon } = readWords(prose.replace(/(?<!\S)\.(?=\d)/g, '0.'));
  if (words.length > MAX_WORDS && rest === text) return quotedQuery(text);
  const isFiltered = filters.length + lacked.length > 0;
  const isTyped = isFiltered || label !== undefined || fault !== undefined;
  if (isReference && !isTyped) positions.checkKeyword(text, words);

  markSettings(words, settings);
  mergeFilters(words, lexicon.language.code, clock, isReference);
  assignRoles(words);
  const history = readHistory(words);
  const phrases = phrasesOf(words);
  // With nothing else to go on, "the sketch" describes, and so does "the overall one".
  const last =
    words.findLast((word) => is(word, 'medium', 'open')) ??
    words.find((word, at) => is(word, 'adverb') && is(words[at + 1], 'picture'));
  if (phrases.length === 0 && !history && !isTyped && last)
    phrases.push(phraseOf([{ ...last, role: 'content' }]));
  const filler = words.filter((word) => hasRole(word, ...FILLER));
  const unapplied = unappliedIn(words);
  // A search for `lora:ink` wants every use of it, not only the prompts that spell it so.
  const passages =
    !isReference && isTyped && !fault ? [] : passagesOf(text, isTyped ? [] : words, unapplied);
  const query: Query = {
    ...{ text, sessionId, passages, words, phrases, history, fault, unapplied },
    nested: isReference && !isTyped && history ? nestedIn(words, history) : undefined,
    namesEdit: NAMED_EDIT.test(words),
    hasFillerWords:
      isTyped || phrases.length !== 1 || !describes(words[0]) || !describes(words.at(-1)),
    chatty: filler.length > (phrases.some(({ clause }) => clause !== phrases[0]?.clause) ? 0 : 2),
  };
  const position = isReference && !isFiltered ? positionOf(query, label) : undefined;
  if (position) return { ...query, position };

  if (label) filters.push({ kind: 'label', labels: [label] });
  // In "before model:flux", the typed filter is the event.
  const anchor = history !== undefined && !phrases.some((phrase) => phrase.anchor);
  phrases.push(
    ...filters.map((filter) => phraseOf([], { filter, negated: filter.negated ?? false, anchor })),
    ...lacked.map((words) => phraseOf(asContent(words), { negated: true })),
  );
  return query;
}

/** Quoted text is taken as it stands: none of it is filler, and "without" is only a word. */
function quotedQuery(text: string): Query {
  const phrases = [phraseOf(asContent(text))];
  return { ...EMPTY, text, quoted: true, passages: passagesOf(text), phrases };
}

function asContent(text: string): Word[] {
  const words: Word[] = [];
  let gap: string[] = [];
  for (const word of readWords(text).words) {
    if (is(word, 'determiner', 'link', 'preposition', 'conjunction', 'joiner', 'punctuation')) {
      gap.push(...word.tokens);
    } else {
      const classes = new Set<WordClass>(is(word, 'english') ? ['english'] : []);
      words.push({ ...word, gap, role: 'content', classes });
      gap = [];
    }
  }
  return words;
}

/** The position that the reference is, or that its history is told from: "two before #5". */
function positionOf(
  { text, words, phrases, history, namesEdit, unapplied }: Query,
  label?: string,
): Position | undefined {
  const isLoose = ({ required, filter, negated }: Phrase): boolean =>
    !required && !filter && !negated;
  if (label)
    return phrases.every((phrase) => isLoose(phrase) || phrase.order)
      ? positions.labelPosition(label)
      : undefined;
  if (unapplied.length > 0 && phrases.some(({ order }) => order)) return undefined;
  const anchor = words.filter((word) => is(word, 'anchor'));
  const namesEvent = (word: Word): boolean =>
    hasRole(word, 'event', 'speaker') || is(word, 'edits');
  if (namesEdit || anchor.some(namesEvent)) return undefined;
  if (!history || phrases.length > 0) {
    const filler = history ? [] : phrases.filter(isLoose).flatMap((phrase) => phrase.words);
    return positions.positionIn(
      words.filter((word) => !hasRole(word, 'event')),
      (word) => filler.includes(word),
    );
  }
  // "The one before that" points at something in a conversation that the service cannot hear.
  if (anchor.some((word) => word.text === 'that') || history.steps >= 0)
    throw positions.invalidKeyword(text, "'@previous' or an index");
  return { kind: 'current' };
}

/** The texts to look for whole: all of it, and its core without a frame such as "the one with". If
 * the word after the core may be part of it ("wide shot"), the core with that word is a third. */
function passagesOf(text: string, words: Word[] = [], unapplied: Word[] = []): Passage[] {
  const tokens = tokenize(text);
  if (tokens.length === 0) return [];
  // "The bus" is not found in "without the bus", but "remove the bus" is found where it was said.
  const affirmed = words.length > 0 && !words.some((word) => is(word, ...DENYING));
  const literal = { tokens, weight: 1, partial: false, affirmed };
  const isInformative = (word: Word): boolean =>
    describes(word) ||
    unapplied.includes(word) ||
    hasRole(word, 'filter', 'order', 'event', 'negation', 'trailingNegation', 'before', 'after');
  const [start, end] = [words.findIndex(isInformative), words.findLastIndex(isInformative) + 1];
  const describesAny = words.some((word) => describes(word) || hasRole(word, 'filter', 'order'));
  if (!describesAny || end - start === words.length) return [literal];
  const passage = (stop: number, weight: number): Passage => ({
    tokens: words.slice(start, stop).flatMap((word) => word.tokens),
    weight,
    partial: false,
    affirmed: true,
  });
  const next = words[end];
  const isDoubtful =
    is(next, 'picture', 'medium', 'particle') && !is(next, 'number') && !next?.attached;
  return [
    literal,
    passage(end, WEIGHT.filler),
    ...(isDoubtful ? [passage(end + 1, WEIGHT.doubtfulFiller)] : []),
  ];
}
