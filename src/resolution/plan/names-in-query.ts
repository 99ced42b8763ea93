// Which words of a query are names in the session: a label, a model, a LoRA.
import { isFunctionWord, lexiconFor } from '../languages/lexicon.js';
import { LISTED_NAMES, type Filter, type NameField } from '../parse/filters.js';
import { phraseOf } from '../parse/phrases.js';
import type { Phrase, Query } from '../parse/query.js';
import { classIn, is, joinWords, hasRole, type Word } from '../parse/word.js';
import { isInName, standsForName } from '../text/names.js';
import type { QueryWord } from '../text/pattern.js';
import { fold, isUnspaced } from '../text/tokens.js';
import { WEAK_SCORE, WEIGHT } from '../text/weights.js';
import { formsOf } from '../text/word-forms.js';

export interface Name {
  field: NameField;
  value: string;
}

/** What a session, or the library, has of a query's words. */
export interface Vocabulary {
  /** How well the best of the prompts' words stands for this one; 0 if none does. */
  weightOf(word: QueryWord): number;
  names: Name[];
}

/** Words that announce a name: "the ink lora". */
const ANNOUNCERS = ['model', 'lora', 'sampler'] as const;
const LORA_WEIGHT = /^[0-2](?:\.\d+)?$/;

const isNew = (word: Word, vocabulary: Vocabulary): boolean =>
  vocabulary.weightOf(word) < WEIGHT.inflection;
const freeWords = ({ phrases }: Query): Word[] =>
  phrases.flatMap(({ filter, words }) => (filter ? [] : words));
/** These describe nothing, but may name a label: "sent to the client". */
const verbsOf = ({ words }: Query): Word[] => words.filter((word) => hasRole(word, 'verb'));

/** Whether the prompts alone do not explain the query, so that the names must be read. */
export function needsNames(query: Query, vocabulary: Vocabulary): boolean {
  const mayName = (word: Word): boolean =>
    is(word, ...ANNOUNCERS, 'label') || isNew(word, vocabulary);
  const isTelling = (verb: Word): boolean =>
    is(verb, 'choice') || (is(verb, 'done') && !is(verb, 'request', 'making', 'wish'));
  return verbsOf(query).some(isTelling) || freeWords(query).some(mayName);
}

/** Turns each word that names a label, a model or a LoRA into a filter. */
export function withNames(parsed: Query, vocabulary: Vocabulary): Query {
  const query = withLabel(parsed, vocabulary);
  const said = freeWords(query);
  const filters = new Map<Word, Filter>();
  for (const { words, filter, order } of query.phrases) {
    for (const word of (filter ?? order) ? [] : words) {
      const found = is(word, ...ANNOUNCERS) ? undefined : nameFilter(word, words, said, vocabulary);
      if (found) filters.set(word, found);
    }
  }
  const fields = new Set(
    [...filters.values()].flatMap((filter) => ('field' in filter ? filter.field : [])),
  );
  for (const word of said) {
    // "The lora one" has any LoRA, and "ink at 0.5" gives one's weight.
    if (is(word, 'lora') && !fields.has('lora'))
      filters.set(word, { kind: 'name', field: 'lora', value: '' });
    else if (
      LORA_WEIGHT.test(word.text) &&
      !filters.has(word) &&
      (fields.has('lora') || classIn(said, ['lora']))
    )
      filters.set(word, { kind: 'number', field: 'loraWeight', comparison: '=', value: word.text });
  }
  const phrases = query.phrases.flatMap((phrase): Phrase[] => {
    if (phrase.filter ?? phrase.order) return [phrase];
    // "Model" is no word of the prompt once it has named one.
    const words = phrase.words.filter(
      (word) =>
        !filters.has(word) && !ANNOUNCERS.some((name) => is(word, name) && fields.has(name)),
    );
    const required = phrase.required || classIn(phrase.words, ANNOUNCERS) !== undefined;
    const named = phrase.words.flatMap((word) =>
      filters.has(word) ? { ...phrase, words: [word], filter: filters.get(word), required } : [],
    );
    return words.length > 0 ? [{ ...phrase, words }, ...named] : named;
  });
  return { ...query, phrases };
}

/** A word that prompts have is a name only next to "model" or the like, or as part of one: "ink_v2". */
function nameFilter(
  word: Word,
  phrase: Word[],
  said: Word[],
  vocabulary: Vocabulary,
): Filter | undefined {
  const { text } = word;
  const at = phrase.indexOf(word);
  const [own, isUnused] = [classIn(phrase, ANNOUNCERS), isNew(word, vocabulary)];
  const mayName = own ?? (hasRole(word, 'content') || (is(word, 'done') && is(word, 'anchor')));
  if (!mayName || !/[\p{L}\p{N}]/u.test(text)) return undefined;
  if (LORA_WEIGHT.test(text) && classIn(said, ['lora'])) return undefined;
  const runs = [phrase.slice(Math.max(0, at - 1), at + 1), phrase.slice(at, at + 2)]
    .filter((pair) => pair.length === 2 && pair.some((each) => isNew(each, vocabulary)))
    .map((pair) => pair.map((each) => each.text).join(''));
  const announced = ANNOUNCERS.filter((name) => classIn(said, [name])) as NameField[];
  const fitting = vocabulary.names.filter(({ field, value }) => {
    if (field === own || (isUnused && announced.includes(field))) return isInName(text, value);
    if (field === 'operation') return isUnused && text.startsWith(value.replace(/e$/, ''));
    if (field === 'file') return isUnused && value === text;
    return [...runs, ...(isUnused ? [text] : [])].some((run) => standsForName(run, value));
  });
  const fields = [...LISTED_NAMES, 'file' as const].filter((field) =>
    fitting.some((name) => name.field === field),
  );
  const field = fields.find((name) => announced.includes(name)) ?? fields[0];
  const operation = fitting.find((name) => field === 'operation' && name.field === field);
  return field && { kind: 'name', field, value: operation?.value ?? text };
}

/** A label is meant if all its words are said, or one that no prompt has: "the client's one". */
function withLabel(query: Query, vocabulary: Vocabulary): Query {
  const own = freeWords(query);
  const said = [...own, ...verbsOf(query)];
  const lexicon = lexiconFor(query.passages[0]?.tokens ?? []);
  // The pictures may be of labels, or of flags.
  const isAnnouncing = (word: Word): boolean =>
    is(word, 'label') && (is(word, 'done') || vocabulary.weightOf(word) < WEIGHT.whole);
  const isAnnounced = own.some(isAnnouncing);
  const all = vocabulary.names.flatMap(({ field, value }) => (field === 'label' ? value : []));
  // Stemming is slow, and a stem keeps the start of its word.
  const likely = all.filter((label) =>
    said.some(({ text }) => fold(label).includes(text.slice(0, 2))),
  );
  const fits = likely.flatMap((label) => {
    const parts = fold(label)
      .split('-')
      .filter((part, _, { length }) => length === 1 || !isFunctionWord(part));
    const stems = [...parts, parts.join('')].map((part) => lexicon.stem(part));
    // A slip has no stem: "coverred" is a prompt's "covered", and not the label `cover`.
    const isSlip = (word: Word): boolean =>
      !parts.includes(word.text) &&
      formsOf(word).mayBeMisspelled &&
      vocabulary.weightOf(word) > WEAK_SCORE;
    const words = said.filter((word) =>
      is(word, 'unspaced')
        ? label.includes(word.text)
        : stems.includes(lexicon.stem(word.text)) && !isSlip(word),
    );
    const share = Math.min(
      1,
      isUnspaced(label) ? joinWords(words).length / label.length : words.length / parts.length,
    );
    const isTelling = (word: Word): boolean =>
      isNew(word, vocabulary) &&
      (share === 1 || query.phrases.some(({ words, order }) => !order && words.includes(word)));
    return words.length > 0 && (isAnnounced || words.some(isTelling))
      ? { label, words, share }
      : [];
  });
  const best = Math.max(0, ...fits.map(({ share }) => share));
  const meant = fits.filter(({ share }) => share === best);
  // "The one I flagged" and "my pick" have any label, but "the one with the flag" has a flag.
  const isChosen = said.some(
    (word) => (is(word, 'label') && is(word, 'done')) || is(word, 'choice'),
  );
  const isAny =
    isChosen &&
    all.length > 0 &&
    own.every(
      (word) =>
        is(word, 'label', 'choice') ||
        (!isAnnounced && isNew(word, vocabulary) && !is(word, 'required')),
    );
  if (meant.length === 0 && !isAny) return query;

  const used =
    meant.length > 0
      ? meant.flatMap(({ words }) => words)
      : said.filter((word) => is(word, 'choice'));
  const isFree = (word: Word): boolean => !used.includes(word) && !isAnnouncing(word);
  const home = query.phrases.find(({ words }) => !words.every(isFree));
  const filter: Filter = {
    kind: 'label',
    labels: meant.length > 0 ? meant.map(({ label }) => label) : all,
  };
  const [required, partial] = [isAnnounced || (home?.required ?? false), best < 1 && !isAnnounced];
  const phrases = query.phrases.flatMap((phrase) => {
    const words = phrase.words.filter(isFree);
    return phrase.filter ? phrase : words.length > 0 ? { ...phrase, words } : [];
  });
  const { negated, anchor, clause } = home ?? phraseOf([]);
  phrases.push(
    phraseOf([...new Set(used)], { negated, anchor, clause, filter, required, partial }),
  );
  return { ...query, phrases, unapplied: query.unapplied.filter(isFree) };
}
