import type { Session } from '../../sessions/entities/session.entity.js';
import type { Corpus, Entry } from '../corpus/corpus.js';
import { isFunctionWord } from '../languages/lexicon.js';
import type { Query } from '../parse/query.js';
import { vocabularyOf } from '../plan/vocabulary.js';
import { EVERYTHING, patternOf } from '../text/pattern.js';
import { editsBetween } from '../text/spelling.js';
import { fold, isUnspaced, segment } from '../text/tokens.js';
import { type Scope, scoreOf, take } from './scope.js';

export interface Candidate {
  index: number;
  timestamp: string;
  rating: number;
  /** The words of its prompt that the fewest of the others have. */
  words: string[];
}

export interface Suggestions {
  nearestWords: string[];
  candidates: Candidate[];
}

const MAX_CANDIDATES = 12;
const MAX_NEAREST_WORDS = 5;
const WORDS_PER_CANDIDATE = 8;
/** Of a larger session, this many of the newest are looked at, and as many spread over the rest. */
const SAMPLE = 16;
const MAX_WORDS_FOLLOWED = 3;
const MATCHES_PER_WORD = 6;
const MAX_CHARACTERS_READ = 600;

interface Sampled extends Omit<Candidate, 'words'> {
  words: Map<string, string>;
  /** How many of the query's words it has, and more if it is near in meaning. */
  nearness: number;
}

/**
 * What to offer when nothing matches, so that the caller can choose without another call. `near`
 * are the nearest in meaning. Nothing is offered that fails a typed filter.
 */
export async function suggest(
  query: Query,
  session: Session,
  all: Scope,
  near: Entry[],
): Promise<Suggestions> {
  const filters = query.phrases.flatMap(({ filter, negated, words }) =>
    filter && words.length === 0 && !query.history ? { ...filter, negated } : [],
  );
  const scope = await all.where(filters);
  const said = query.phrases.flatMap(({ words, filter, order, negated }) =>
    (filter ?? order ?? negated) ? [] : words,
  );
  const vocabulary = await vocabularyOf(query, scope);
  const known = said
    .filter((word) => vocabulary.weightOf(word) > 0)
    .slice(0, MAX_WORDS_FOLLOWED)
    .map((word) => patternOf([word], [], false));
  const unknown = said.filter((word) => vocabulary.weightOf(word) < 1).map(({ text }) => text);
  const found = [...near, ...(await sampleOf(session, scope.corpus))];
  if (filters.length > 0) found.push(...(await take(scope.byAge(EVERYTHING, 'newest'), SAMPLE)));
  for (const pattern of session.iterationCount > 2 * SAMPLE ? known : []) {
    found.push(...(await take(scope.bestFirst(pattern), MATCHES_PER_WORD)));
  }
  const nearnessOf = ({ index }: Entry): number =>
    1 / (near.findIndex((own) => own.index === index) + 1 || Infinity);
  const entries = [...new Map(found.map((entry) => [entry.index, entry])).values()]
    .filter((entry) => scope.includes(entry))
    .sort((one, other) => other.index - one.index)
    .map((entry) => ({
      index: entry.index,
      timestamp: entry.timestamp.toISOString(),
      rating: entry.rating,
      words: wordsOfPrompt(entry),
      nearness: known.filter((word) => scoreOf(word, entry) > 0).length + nearnessOf(entry),
    }));
  return {
    nearestWords: await nearestWords(unknown, scope, entries),
    candidates: withDistinctiveWords(pickDiverse(entries)),
  };
}

function sampleOf({ key, iterationCount }: Session, corpus: Corpus): Promise<Entry[]> {
  const older = Math.max(0, iterationCount - SAMPLE);
  const indices = Array.from({ length: SAMPLE }, (_, at) => [
    older + at,
    Math.floor((older * at) / SAMPLE),
  ]);
  return corpus.entriesAt(
    [...new Set(indices.flat())].map((index) => ({ sessionKey: key, index })),
  );
}

/** The describing words of a prompt as they are written, by their folded forms. */
function wordsOfPrompt({ prompt, description }: Entry): Map<string, string> {
  const start = prompt.slice(0, MAX_CHARACTERS_READ);
  const runs = start.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const words = runs.flatMap((run) => (isUnspaced(run) ? segment(run) : run));
  const byFolded = words.map((word) => [fold(word), word] as const);
  const { tokens, denied } = description.own;
  const lacked = new Set(Array.from(denied, (at) => tokens[at]));
  return new Map(
    byFolded.filter(([word]) => !/^\d+$/.test(word) && !isFunctionWord(word) && !lacked.has(word)),
  );
}

/** The nearest first, and of those always the one least like any that is chosen already. */
function pickDiverse(entries: Sampled[]): Sampled[] {
  const chosen: Sampled[] = [];
  let open = entries.map((entry) => ({ entry, likeness: 0 }));
  while (chosen.length < MAX_CANDIDATES) {
    const [next] = open.sort(
      (one, other) => other.entry.nearness - one.entry.nearness || one.likeness - other.likeness,
    );
    if (!next) break;
    chosen.push(next.entry);
    open = open
      .slice(1)
      .map(({ entry, likeness }) => ({
        entry,
        likeness: Math.max(likeness, overlap(entry, next.entry)),
      }))
      .filter(({ likeness }) => likeness < 1);
  }
  return chosen;
}

function overlap({ words: one }: Sampled, { words: other }: Sampled): number {
  let shared = 0;
  for (const word of one.keys()) if (other.has(word)) shared++;
  return one.size + other.size === 0 ? 1 : shared / (one.size + other.size - shared);
}

function withDistinctiveWords(entries: Sampled[]): Candidate[] {
  const uses = new Map<string, number>();
  for (const { words } of entries)
    for (const word of words.keys()) uses.set(word, (uses.get(word) ?? 0) + 1);
  const usesOf = (word: string): number => uses.get(word) ?? 0;
  return entries.map(({ index, timestamp, rating, words }) => {
    const own = [...words.keys()].filter((word) => usesOf(word) < entries.length);
    const rarest = (own.length > 0 ? own : [...words.keys()])
      .sort((one, other) => usesOf(one) - usesOf(other))
      .slice(0, WORDS_PER_CANDIDATE);
    return {
      index,
      timestamp,
      rating,
      words: [...words].flatMap(([folded, word]) => (rarest.includes(folded) ? word : [])),
    };
  });
}

/** The words in use that are spelled most alike, or in Chinese and Japanese share a character. */
async function nearestWords(asked: string[], scope: Scope, entries: Sampled[]): Promise<string[]> {
  const answers = await scope.words.lookUp(asked.map((text) => ({ relation: 'resembles', text })));
  const unspaced = asked.some(isUnspaced)
    ? entries.flatMap(({ words }) => [...words.keys()].filter(isUnspaced))
    : [];
  const nearest = asked
    .flatMap((text, at) =>
      isUnspaced(text)
        ? unspaced.map((word) => ({ word, edits: charactersApart(text, word) }))
        : (answers[at] ?? []).map((word) => ({ word, edits: editsBetween(text, word) })),
    )
    .filter(({ word, edits }) => Number.isFinite(edits) && !isFunctionWord(word))
    .sort((one, other) => one.edits - other.edits || one.word.localeCompare(other.word, 'en'));
  return [...new Set(nearest.map(({ word }) => word))].slice(0, MAX_NEAREST_WORDS);
}

function charactersApart(text: string, word: string): number {
  const shared = Array.from(word).filter((character) => text.includes(character)).length;
  // One kana is a sound, and says nothing of the meaning.
  const isAlike =
    shared > 1 ||
    (shared === 1 && Array.from(text).some((own) => /\p{sc=Han}/u.test(own) && word.includes(own)));
  return isAlike ? Math.max(text.length, word.length) - shared : Infinity;
}
