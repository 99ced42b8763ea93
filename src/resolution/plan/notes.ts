// References by what was noted of a picture: "the one I said was muddy".
import type { Entry } from '../corpus/corpus.js';
import { phraseOf } from '../parse/phrases.js';
import type { Query } from '../parse/query.js';
import { hasRole, is, type Word } from '../parse/word.js';
import { WordPattern } from '../parse/word-pattern.js';
import { readWords } from '../parse/words.js';
import { holds, type Scope, take } from '../rank/scope.js';
import { EVERYTHING } from '../text/pattern.js';
import { clausesOf } from '../text/score.js';
import { stemsOf } from '../text/stems.js';
import { WEAK_SCORE } from '../text/weights.js';
import { isThing } from './known-phrases.js';
import { vocabularyOf } from './vocabulary.js';

/** Of the notes that have one of a reference's words, so many of the newest are read. */
const MAX_NOTES = 500;
const MAX_CHARACTERS_READ = 600;

/** The newest entries with a note, or with one that has any of some words. */
export function notedIn(scope: Scope, count: number, words: Word[] = []): Promise<Entry[]> {
  const stems = words.flatMap(({ text }) => stemsOf(text));
  const noted = scope.meeting({ kind: 'note', stems, isAny: words.length > 0 });
  return take(noted.byAge(EVERYTHING, 'newest'), count);
}

/**
 * The query with those of its words that one note has as a filter on notes. That note and its
 * prompt must have half of the words, and all that any prompt has.
 */
export async function asNote(
  query: Query,
  scope: Scope,
  mustHaveAll = false,
): Promise<Query | undefined> {
  const said = query.words.filter((word) => is(word, 'open') || hasRole(word, 'event'));
  // "Where I lowered the lora" asks for a change of a setting, whatever a note says of it.
  const noted =
    said.length > 0 && !query.history?.field ? await notedIn(scope, MAX_NOTES, said) : [];
  // "Before the sticker" asks for a neighbour, unless the note has "before" too.
  const relations = query.words.filter(
    (word) => hasRole(word, 'before', 'after') && (mustHaveAll || is(word, 'before', 'after')),
  );
  const isTold = query.words.some(
    (word) => hasRole(word, 'speaker', 'relative', 'verb', 'auxiliary') || is(word, 'done'),
  );
  const readings = noted.flatMap((entry) => {
    const isNoted = (word: Word): boolean => isInNote(entry, word);
    const inNote = relations.every(isNoted) ? said.filter(isNoted) : [];
    if (!inNote.some((word) => isTelling(word) && !holds(entry, word))) return [];
    if (contradicts(query, entry)) return [];
    const others = said.filter(
      (word) => is(word, 'open') && isTelling(word) && !inNote.includes(word) && !isSaying(word),
    );
    const lacking = others.filter((word) => !holds(entry, word));
    // "The garden gate" names a thing, so a note that only mentions a garden is not meant.
    if (!isTold && lacking.some((word) => isThing(word, query))) return [];
    return 2 * lacking.length > inNote.length + others.length ? [] : { inNote, lacking, entry };
  });
  const [best] = readings.sort((one, other) => one.lacking.length - other.lacking.length);
  if (!best || (mustHaveAll && best.lacking.length > 0)) return undefined;
  const vocabulary = await vocabularyOf(query, scope);
  if (best.lacking.some((word) => vocabulary.weightOf(word) > WEAK_SCORE)) return undefined;
  const value = best.inNote.map(({ text }) => text).join(' ');
  const isGuess = best.lacking.length > 0 || mayBeOpposite(query, best.entry, best.inNote);
  return withNote(query, value, [...best.inNote, ...best.lacking], isGuess);
}

/** "The sharp one" and "where I fixed the focus" are hardly the one noted as "focus not sharp". */
function mayBeOpposite({ words }: Query, entry: Entry, shared: Word[]): boolean {
  const [said, noted] = [deniedIn(words), deniedInNote(entry)];
  const stems = shared.flatMap(({ text }) => stemsOf(text));
  const judges = (word: Word, at: number): boolean =>
    is(word, 'praise', 'lowest') ||
    (is(word, 'done') && !is(word, 'request', 'making') && is(words[at + 1], 'determiner'));
  // Nor is "where the face is stiff" the one noted as "face is good, cape is stiff".
  const hasAll = (note: string): boolean =>
    shared.filter(isTelling).every((word) => isInNote({ ...entry, note }, word));
  return (
    stems.some((stem) => said.includes(stem) !== noted.includes(stem)) ||
    words.some((word, at) => judges(word, at) && !isInNote(entry, word)) ||
    !(words.some((word) => is(word, 'clauseEnd')) || clausesOf(entry.note ?? '').some(hasAll))
  );
}

const DENIED = new WordPattern(
  '(negation !clauseEnd|conjunction* | (?=. auxiliary* trailingNegation)) [open]',
);
const deniedIn = (words: Word[]): string[] =>
  DENIED.findAll(words).flatMap(([word]) => stemsOf(word?.text ?? ''));
const deniedInNote = ({ note }: Entry): string[] =>
  deniedIn(readWords(note?.slice(0, MAX_CHARACTERS_READ) ?? '').words);

/** "Where the hands were not wrong" is not the note "hands are wrong". */
export function contradicts({ words }: Query, entry: Entry): boolean {
  const denied = deniedIn(words);
  const noted = stemsOf(entry.note ?? '');
  return (
    denied.length > 0 &&
    denied.every((stem) => noted.includes(stem)) &&
    deniedInNote(entry).length === 0
  );
}

/** The query with a filter on notes in the place of some words. */
export function withNote(query: Query, value: string, words: Word[], isGuess: boolean): Query {
  const phrases = query.phrases.map((phrase) => ({
    ...phrase,
    words: phrase.words.filter(
      (word) => !words.includes(word) && (isTelling(word) || phrase.filter || phrase.order),
    ),
  }));
  const note = phraseOf([], { filter: { kind: 'words', field: 'note', value }, partial: isGuess });
  return {
    ...query,
    passages: [],
    words: query.words.filter((word) => !hasRole(word, 'verb')),
    unapplied: query.unapplied.filter((word) => is(word, 'contrast') && !words.includes(word)),
    history: undefined,
    phrases: [...phrases, note],
  };
}

export const isInNote = ({ note }: Entry, { text }: Word): boolean =>
  stemsOf(text).every((stem) => stemsOf(note ?? '').includes(stem));

/** Such as "mentioned" or "complained". */
const isSaying = (word: Word): boolean =>
  hasRole(word, 'verb', 'event') && !is(word, 'add', 'remove', 'change', 'replace');

const isTelling = (word: Word): boolean =>
  !is(word, 'request', 'wish', 'choice', 'vague', 'praise', 'medium');
