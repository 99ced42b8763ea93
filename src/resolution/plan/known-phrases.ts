// Words that no prompt in the session has are dropped as filler. Too many of them mean no match.
import { isFilterOrOrder, isTime } from '../parse/phrases.js';
import type { Phrase, Query } from '../parse/query.js';
import { classIn, is, hasRole, type Word } from '../parse/word.js';
import { isEnglish } from '../text/dictionary.js';
import { joinedAt } from '../text/pattern.js';
import { WEAK_SCORE } from '../text/weights.js';
import type { Vocabulary } from './names-in-query.js';

const MAX_DROPPED_PHRASES = 3;
/**
 * A word that no prompt has is dropped only if the words that prompts do have outweigh it. Next to
 * a known word it is probably an adjective ("the tall tower"), and weighs little. Standing alone it
 * is probably a thing that the session lacks, and weighs more.
 */
const EVIDENCE = { quality: 1, thing: 3, setting: 2, amidFiller: 4 };

const isVague = (word: Word): boolean => hasRole(word, 'vague', 'optional');
const isSetting = ({ filter, order }: Phrase): boolean =>
  filter ? !['time', 'shape'].includes(filter.kind) : order !== undefined && order.by !== 'index';
/** In English a quality stands before what it describes, and has no plural, or else a "-ness". */
export function isThing(word: Word, { words }: Query): boolean {
  const next = words[words.indexOf(word) + 1];
  if (!is(word, 'english') || is(word, 'done', 'manner', 'request') || is(next, 'determiner'))
    return false;
  return !is(next, 'open') || (isEnglish(`${word.text}s`) && !isEnglish(`${word.text}ness`));
}
/** Most Chinese and Japanese words have two characters. */
const sizeOf = (words: Word[]): number =>
  words.reduce((sum, word) => sum + (is(word, 'unspaced') ? word.tokens.length / 2 : 1), 0);

/** The phrases, less the words that no prompt has. None, if too many such words describe. */
export function knownPhrases(query: Query, vocabulary: Vocabulary): Phrase[] {
  const { phrases, chatty, quoted, history } = query;
  const judged = phrases.map((phrase) => {
    const { words, required, negated } = phrase;
    const isKnown = (word: Word, at: number): boolean =>
      [word, joinedAt(words, at), joinedAt(words, at - 1)].some(
        (form) => form && vocabulary.weightOf(form) > (required ? 0 : WEAK_SCORE),
      );
    const known = isFilterOrOrder(phrase) ? words : words.filter(isKnown);
    const unknown = negated ? [] : words.filter((word) => !known.includes(word) && !isVague(word));
    const isInformative = isFilterOrOrder(phrase) || !known.every(isVague);
    return { ...phrase, known, unknown, isInformative };
  });
  const informative = judged.filter(({ isInformative }) => isInformative);
  const hasAside = judged.some(({ required, isInformative }) => !required && !isInformative);
  const hasFiller = chatty || hasAside;
  // In "yesterday's fog series", the unknown thing is as likely the pictures themselves.
  const isPlain = !phrases.some(isFilterOrOrder);
  let [doubt, evidence] = [0, EVIDENCE.setting * phrases.filter(isSetting).length];
  // An event names its iteration, whatever that is called: "the animal before the walrus".
  const events = judged.filter(({ anchor }) => anchor && history?.sure);
  const isDated = events.some(({ isInformative }) => isInformative);
  const isRenamed = history?.asWords.some((word) =>
    judged.some(({ unknown }) => unknown.includes(word)),
  );
  for (const phrase of isDated ? events : judged) {
    const { words, known, unknown, filter, order, required, isInformative, clause } = phrase;
    // A colour is never dropped: if no prompt has "red", no tower is "the red tower".
    if (classIn(unknown, ['colour']) && informative.some((other) => other.clause === clause))
      return [];
    if (filter ?? order) continue;
    evidence += sizeOf(known.filter((word) => !isVague(word) && !is(word, 'colour')));
    for (const word of required || (isInformative && !hasFiller) ? unknown : []) {
      const at = words.indexOf(word);
      const beside = [
        word.gap.length === 0 && words[at - 1],
        // In "the canoe moored nearby", the word after it is no thing.
        words[at + 1]?.gap.length === 0 && !is(words[at + 1], 'done') && words[at + 1],
      ];
      const isQuality =
        (beside.some((other) => other && known.includes(other)) &&
          !(isPlain && isThing(word, query))) ||
        is(word, 'unspaced');
      doubt +=
        sizeOf([word]) *
        (isQuality || informative.some((other) => isSetting(other) || other.negated)
          ? EVIDENCE.quality
          : EVIDENCE.thing);
    }
  }
  if (doubt > (quoted ? 0 : evidence * (hasFiller ? EVIDENCE.amidFiller : 1))) return [];

  return judged.flatMap(({ known, unknown, isInformative, ...phrase }) => {
    if (phrase.negated && !isFilterOrOrder(phrase)) {
      // "Without the green car" must not lose its colour, nor "without the dragon" all its words.
      const isNeeded = (word: Word): boolean =>
        is(word, 'colour') || (!isInformative && !isVague(word) && !is(word, 'done'));
      const words = phrase.words.filter((word) => known.includes(word) || isNeeded(word));
      // The picture may have the thing by another name.
      const partial = !informative.some(({ negated }) => negated);
      return isInformative || phrase.required ? { ...phrase, words, partial } : [];
    }
    const partial = phrase.partial === true || unknown.length > 0;
    const tentative = isDated ? isRenamed : doubt > 0 && !hasFiller;
    return isInformative || known.length > 0 ? { ...phrase, words: known, partial, tentative } : [];
  });
}

/** All the phrases; then without vague words; then without those that are likeliest to be filler. */
export function relaxations(phrases: Phrase[], { history }: Query): Phrase[][] {
  const plain = phrases
    .map((phrase) => ({ ...phrase, words: phrase.words.filter((word) => !isVague(word)) }))
    .filter((phrase) => phrase.words.length > 0 || isFilterOrOrder(phrase));
  const strength = ({ words, filter, partial, negated }: Phrase): number =>
    (filter ? 0.75 : words.length) / (partial || negated ? 2 : 1);
  // What names an event goes last, and its end stays: "changed the pear to a PLUM".
  const optional = plain.filter(({ required }) => !required);
  const events = optional.filter(({ anchor }) => anchor && history?.event !== 'last');
  const others = optional.filter((phrase) => !events.includes(phrase)).reverse();
  const loose = [
    ...others.sort((one, other) => strength(one) - strength(other)),
    ...events.slice(0, -1),
  ];
  const fewer = loose
    .map((_, last) => plain.filter((phrase) => !loose.slice(0, last + 1).includes(phrase)))
    // A day or a count alone is too little to stand for a description.
    .filter((rest) => rest.some((phrase) => !isTime(phrase) && !phrase.order));
  const hasVague = phrases.some(({ words }) => words.some(isVague));
  return [
    phrases,
    ...(hasVague && plain.length > 0 ? [plain] : []),
    ...fewer.slice(-MAX_DROPPED_PHRASES),
  ];
}
