// Which words of a query are names in the session: a label, a model, a LoRA.
import type { Filter, NameField } from './filters.js';
import { isFunctionWord, lexiconFor } from './languages/lexicon.js';
import { isInName, standsForName } from './names.js';
import type { QueryWord } from './pattern.js';
import type { DescribingWord, Phrase, Query } from './query.js';
import { WEIGHT } from './weights.js';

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

/** A word that fits several kinds of name is taken for the first. */
const FIELDS = ['model', 'lora', 'sampler', 'scheduler', 'operation', 'file'] as const;
const MAX_LORA_WEIGHT = 3;

const isInPrompts = (word: QueryWord, vocabulary: Vocabulary): boolean =>
  vocabulary.weightOf(word) >= WEIGHT.inflection;

const isFraction = ({ text }: QueryWord): boolean => /^\d\.\d+$/.test(text);

/** Whether the prompts alone explain the query, so that no names need be read. */
export function needsNames({ phrases, verbs, order }: Query, vocabulary: Vocabulary): boolean {
  const words = phrases.flatMap((phrase) => (phrase.filter ? [] : phrase.words));
  return (
    verbs.some(({ vague }) => vague) ||
    order?.by === 'index' ||
    words.some((word) => word.announces !== undefined || !isInPrompts(word, vocabulary))
  );
}

/** The query with the words that are names made filters. */
export function withNames(query: Query, vocabulary: Vocabulary): Query {
  const labelled = withLabel(query, vocabulary);
  const announced = new Set(
    labelled.phrases.flatMap(({ words }) => words.map((word) => word.announces)),
  );
  // "Ink at 0.5" gives a LoRA's weight without saying "lora".
  const isLora = (word: DescribingWord): boolean =>
    !isInPrompts(word, vocabulary) &&
    vocabulary.names.some(
      ({ field, value }) => field === 'lora' && standsForName(word.text, value),
    );
  if (labelled.phrases.some(({ words }) => words.some(isLora) && words.some(isFraction)))
    announced.add('lora');
  const phrases = labelled.phrases.flatMap((phrase) => {
    if (phrase.filter) return phrase;
    const own = phrase.words.find(({ announces }) => announces && announces !== 'label')?.announces;
    const named = phrase.words.flatMap((word) => {
      const filter = word.announces
        ? undefined
        : nameFilter(word, own ?? fieldOfRun(word, phrase, vocabulary), announced, vocabulary);
      return filter
        ? { ...phrase, words: [word], filter, firm: phrase.firm || own !== undefined }
        : [];
    });
    const words = phrase.words.filter((word) => !named.some((name) => name.words.includes(word)));
    return [{ ...phrase, words }, ...named];
  });
  return { ...labelled, phrases: phrases.flatMap((phrase) => withoutAnnouncers(phrase, phrases)) };
}

/** The kind of name that a word spells with its neighbour, of which prompts lack one: "ink_v2". */
function fieldOfRun(
  word: DescribingWord,
  { words }: Phrase,
  vocabulary: Vocabulary,
): NameField | undefined {
  const at = words.indexOf(word);
  const pairs = [words.slice(Math.max(0, at - 1), at + 1), words.slice(at, at + 2)]
    .filter((pair) => pair.length === 2 && !pair.every((own) => isInPrompts(own, vocabulary)))
    .map((pair) => pair.map(({ text }) => text).join(''));
  const isSpelled = ({ field, value }: Name): boolean =>
    field !== 'label' && pairs.some((pair) => standsForName(pair, value));
  return vocabulary.names.find(isSpelled)?.field;
}

function nameFilter(
  word: DescribingWord,
  own: NameField | undefined,
  announced: Set<NameField | undefined>,
  vocabulary: Vocabulary,
): Filter | undefined {
  const { text } = word;
  const isNew = !isInPrompts(word, vocabulary);
  if (/^\d(?:\.\d+)?$/.test(text) && announced.has('lora') && Number(text) < MAX_LORA_WEIGHT) {
    return { kind: 'number', field: 'loraWeight', comparison: '=', value: text };
  }
  if (!/[\p{L}\p{N}]/u.test(text) || (word.vague && !own)) return undefined;
  const fits = ({ field, value }: Name): boolean => {
    if (field === own || (isNew && announced.has(field))) return isInName(text, value);
    if (field === 'operation') return isNew && text.startsWith(value.replace(/e$/, ''));
    return isNew && (field === 'file' ? value === text : standsForName(text, value));
  };
  const fitting = vocabulary.names.filter(fits);
  const fields = FIELDS.filter((field) => fitting.some((name) => name.field === field));
  const field = fields.find((name) => announced.has(name)) ?? fields[0];
  const operation = fitting.find((name) => field === 'operation' && name.field === field);
  return field && { kind: 'name', field, value: operation?.value ?? text };
}

/** "Model" is no word of the prompt once it has named one. "The lora one" has any LoRA. */
function withoutAnnouncers(phrase: Phrase, all: Phrase[]): Phrase[] {
  if (phrase.filter) return [phrase];
  const isNamed = (field: NameField): boolean =>
    all.some(({ filter }) => filter?.kind === 'name' && filter.field === field);
  const words = phrase.words.filter(
    ({ announces }) => !announces || !(announces === 'lora' || isNamed(announces)),
  );
  const anyLora = !isNamed('lora') && phrase.words.some(({ announces }) => announces === 'lora');
  return [
    ...(words.length > 0 ? [{ ...phrase, words }] : []),
    ...(anyLora
      ? [{ ...phrase, words: [], filter: { kind: 'name', field: 'lora', value: '' } as const }]
      : []),
  ];
}

/** A label is meant if all its words are said, or one that no prompt has: "the client's one". */
function withLabel(query: Query, vocabulary: Vocabulary): Query {
  const own = query.phrases.flatMap((phrase) => (phrase.filter ? [] : phrase.words));
  const counted = query.order?.by === 'index' ? query.order.said : [];
  const said = [...own, ...query.verbs, ...counted];
  const lexicon = lexiconFor(query.passages[0]?.tokens ?? []);
  const isAnnounced = own.some(({ announces }) => announces === 'label');
  const fits = vocabulary.names.flatMap(({ field, value: label }) => {
    if (field !== 'label') return [];
    const parts = label
      .split('-')
      .filter((part, _, all) => all.length === 1 || !isFunctionWord(part));
    const stems = [...parts, parts.join('')].map((part) => lexicon.stem(part));
    const words = said.filter(({ text }) => stems.includes(lexicon.stem(text)));
    const share = Math.min(1, words.length / parts.length);
    const isNew = (word: DescribingWord): boolean =>
      !isInPrompts(word, vocabulary) && (share === 1 || own.includes(word));
    const isMeant = isAnnounced || (share === 1 && parts.length > 1) || words.some(isNew);
    return words.length > 0 && isMeant ? { label, words, share } : [];
  });
  const best = Math.max(...fits.map(({ share }) => share));
  const meant = fits.filter(({ share }) => share === best);
  // "The one I flagged" has any label, but "the one with the flag" has a flag.
  const anyLabel = isAnnounced && own.length === 1 && lexicon.isPast(own[0]?.text ?? '');
  if (meant.length === 0 && !anyLabel) return query;

  const labels =
    anyLabel && meant.length === 0
      ? vocabulary.names.flatMap(({ field, value }) => (field === 'label' ? value : []))
      : meant.map(({ label }) => label);
  const used = meant.flatMap(({ words }) => words);
  const isFree = (word: DescribingWord): boolean =>
    !used.includes(word) && word.announces !== 'label';
  const home = query.phrases.find(({ words }) => words.some((word) => used.includes(word)));
  const phrase: Phrase = {
    ...{ negated: false, anchor: false, clause: 0, ...home },
    words: [...new Set(used)],
    filter: { kind: 'label', labels },
    firm: isAnnounced || (home?.firm ?? false),
    partial: best < 1 && !isAnnounced,
  };
  return {
    ...query,
    phrases: [
      ...query.phrases.map((each) => ({
        ...each,
        words: each.words.filter(isFree),
        // What stands beside a word of the label retells the rest of it: "the client's choice".
        firm: each.firm && !(each === home && best < 1),
      })),
      phrase,
    ],
    verbs: query.verbs.filter(isFree),
    order: counted.every(isFree) ? query.order : undefined,
  };
}
