import { PentimentoError } from '../../common/pentimento.error.js';
import { FILTER_SYNTAX, parseFilter, type Filter, type FilterName } from '../filters.js';
import type { Language } from '../languages/language.js';
import type { Passage } from '../pattern.js';
import type { Clock } from '../periods.js';
import type { Phrase, Position, Query } from '../query.js';
import { fold, tokenize } from '../tokens.js';
import { WEIGHT } from '../weights.js';
import { historyIn } from './history.js';
import { describing, phrasesOf } from './phrases.js';
import * as positions from './position.js';
import { assignRoles, describes, plays, tellsOfPicture, type Placed } from './roles.js';
import { applyRules } from './rules.js';
import { is, readWords } from './words.js';

const QUOTED = /^(?:"(.*)"|“(.*)”|「(.*)」)$/su;
const TYPED = new RegExp(
  String.raw`(?<!\S)(-?)(session|${Object.keys(FILTER_SYNTAX).join('|')}):(?:"([^"]*)"|(\S*[^\s,]))`,
  'gi',
);

const FILE_NAME = /(?<!\S)\S*[\p{L}\p{N}]_*\.(?:png|jpe?g|webp|avif|gif)\b/giu;
const MODEL_EXTENSION = /\.(?:safetensors|ckpt|gguf)\b/gi;

const EMPTY = { passages: [], phrases: [], verbs: [], framed: false, chatty: false };

/** Step 1 of 3, for a reference: reads it into a query. */
export function parseReference(reference: string | number, clock: Clock): Query {
  if (typeof reference === 'string') return parse(reference, clock, true);
  if (!Number.isInteger(reference)) throw notWhole(reference);
  const position = { kind: 'index', index: reference, version: false } as const;
  return { ...EMPTY, text: String(reference), position };
}

/** The same for a search, in which an index or a keyword is plain text. */
export function parseSearch(text: string, clock: Clock): Query {
  return parse(text, clock, false);
}

export function notWhole(index: number | string): PentimentoError {
  return new PentimentoError(
    'VALIDATION_FAILED',
    `An index is a whole number, and ${index} is not. To search the prompts for it, write "${index}" with the double quotes.`,
  );
}

function parse(input: string, clock: Clock, isReference: boolean): Query {
  const quoted = QUOTED.exec(input.trim())?.slice(1).join('');
  if ((quoted ?? input).trim() === '') {
    throw new PentimentoError(
      'VALIDATION_FAILED',
      'The text is empty. Give some words from a prompt.',
    );
  }
  if (quoted !== undefined) return quotedQuery(quoted);

  const { sessionId, text, filters, rest, fault } = splitTyped(input.trim(), clock);
  if (isReference && text === '') {
    throw new PentimentoError(
      'VALIDATION_FAILED',
      `Say which iteration of the session, as in '${input.trim()} latest'.`,
    );
  }
  const plain = isReference ? positions.plainPosition(fold(text).trim()) : undefined;
  if (plain) return { ...EMPTY, text, sessionId, position: plain };
  const { label, rest: prose } = positions.splitLabel(rest);
  const { words: said, lexicon } = readWords(prose);
  const isTyped = filters.length > 0 || label !== undefined || fault !== undefined;
  if (isReference && !isTyped) positions.checkKeyword(text, said);

  const ruled = applyRules(said, lexicon, clock);
  const words = assignRoles(isReference ? positions.withOrdinal(ruled) : ruled, lexicon.language);
  const query: Query = {
    ...grammarOf(words, lexicon.language, isTyped),
    text,
    sessionId,
    // A search for `lora:ink` wants every use of it, not only the prompts that spell it so.
    passages: !isReference && isTyped && !fault ? [] : passagesOf(text, isTyped ? [] : words),
    fault,
  };
  query.framed ||= isTyped;
  const position =
    isReference && filters.length === 0 ? positionOf(query, words, label) : undefined;
  if (position) return { ...query, position };
  if (label) filters.push({ kind: 'label', labels: [label] });
  const typed = filters.map((filter) => ({
    ...firmPhrase([]),
    filter,
    negated: filter.negated ?? false,
  }));
  // What is typed after "before" tells the event, unless words do.
  const isAnchor = query.history !== undefined && !query.phrases.some(({ anchor }) => anchor);
  return {
    ...query,
    phrases: [...query.phrases, ...typed.map((phrase) => ({ ...phrase, anchor: isAnchor }))],
  };
}

function firmPhrase(words: Phrase['words']): Phrase {
  return { words, negated: false, firm: true, anchor: false, clause: 0 };
}

/** Quoted text is taken as it stands: none of it is talk, and "without" is only a word. */
function quotedQuery(text: string): Query {
  const words: Phrase['words'] = [];
  let gap: string[] = [];
  for (const word of readWords(text).words) {
    if (is(word, 'determiner', 'link', 'preposition', 'conjunction', 'joiner', 'punctuation')) {
      gap.push(...word.tokens);
    } else {
      words.push({ ...describing(word, gap), announces: undefined });
      gap = [];
    }
  }
  return {
    ...EMPTY,
    text,
    quoted: true,
    passages: passagesOf(text, []),
    phrases: [firmPhrase(words)],
  };
}

/** Takes the `name:value` filters, and the names of files, out of a text. */
function splitTyped(
  input: string,
  clock: Clock,
): Pick<Query, 'text' | 'sessionId' | 'fault'> & { filters: Filter[]; rest: string } {
  const found: ReturnType<typeof splitTyped> = { text: input, rest: input, filters: [] };
  for (const [typed, minus, key = '', inQuotes, unquoted = ''] of input.matchAll(TYPED)) {
    const [name, value] = [key.toLowerCase(), inQuotes ?? unquoted];
    // A label may be a position too.
    if (name === 'label' && !minus) continue;
    found.rest = found.rest.replace(typed, ' ');
    if (name === 'session') {
      Object.assign(found, { sessionId: value, text: found.text.replace(typed, '').trim() });
      continue;
    }
    try {
      found.filters.push({
        ...parseFilter(name as FilterName, value, clock),
        negated: minus === '-',
      });
    } catch (error) {
      if (!(error instanceof PentimentoError)) throw error;
      found.fault ??= error;
    }
  }
  for (const value of found.rest.match(FILE_NAME) ?? [])
    found.filters.push({ kind: 'name', field: 'file', value });
  return { ...found, rest: found.rest.replace(FILE_NAME, ' ').replace(MODEL_EXTENSION, '') };
}

function grammarOf(
  all: Placed[],
  language: Language,
  isTyped: boolean,
): Omit<Query, 'text' | 'passages'> {
  const found = historyIn(all);
  const words = all.map((word): Placed =>
    found?.used.includes(word) ? { ...word, role: 'event', filter: undefined } : word,
  );
  const anchors = new Set(found?.anchor.map((word) => all.indexOf(word)));
  const phrases = phrasesOf(words, language, (at) => anchors.has(at));
  const orders = all.flatMap(({ order }) => order ?? []);
  // With nothing else to go on, "the sketch" describes.
  const last = words.findLast((word) => is(word, 'medium', 'open') && !plays(word, 'event'));
  if (phrases.length + orders.length === 0 && !found && !isTyped && last) {
    phrases.push(firmPhrase([describing(last)]));
  }
  return {
    phrases,
    order: orders.find(({ by }) => by !== 'index') ?? orders[0],
    history: found?.history,
    verbs: words.flatMap((word) =>
      plays(word, 'verb') ? describing(word, [], tellsOfPicture(word)) : [],
    ),
    framed:
      words.length > 0 && !(describes(words[0]) && describes(words.at(-1)) && phrases.length === 1),
    chatty: words.filter((word) => plays(word, 'speaker', 'possessive', 'interjection')).length > 2,
  };
}

/** The position that the reference is, or that its history is told from: "two before #5". */
function positionOf(query: Query, words: Placed[], label?: string): Position | undefined {
  const found = historyIn(words);
  const rest = words.filter((word) => !found?.used.includes(word));
  const isPlace = (text: string): boolean =>
    words.some((word) => word.text === text && is(word, 'index', 'number', 'previous', 'current'));
  const isTalk = query.phrases.every(
    ({ firm, filter, negated, words: own }) =>
      !filter && !negated && (!firm || own.every(({ text }) => isPlace(text))),
  );
  if (label) return isTalk ? positions.labelPosition(label) : undefined;
  if (!found)
    return positions.positionIn(words) ?? (isTalk ? positions.positionInTalk(words) : undefined);
  if (found.anchor.some((word) => plays(word, 'event', 'speaker'))) return undefined;
  if (rest.some((word) => describes(word) || plays(word, 'order', 'filter')))
    return positions.positionIn(rest);
  // "The one before that" points at something in a conversation that the service cannot hear.
  if (found.anchor.some((word) => word.text === 'that') || found.history.steps >= 0) {
    throw positions.invalidKeyword(query.text, "'@previous' or an index");
  }
  return { kind: 'current' };
}

/** The text as it stands; without the frame around it; and that with a doubtful next word. */
function passagesOf(text: string, words: Placed[]): Passage[] {
  const tokens = tokenize(text);
  if (tokens.length === 0) return [];
  const literal = { tokens, weight: 1, partial: false, affirmed: false };
  const tells = (word: Placed): boolean =>
    describes(word) ||
    tellsOfPicture(word) ||
    plays(word, 'filter', 'order', 'event', 'negation', 'trailingNegation', 'before', 'after');
  const [start, end] = [words.findIndex(tells), words.findLastIndex(tells) + 1];
  const describesAny = words.some((word) => describes(word) || plays(word, 'filter', 'order'));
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
