import type { NameField } from '../filters.js';
import type { Language } from '../languages/language.js';
import type { DescribingWord, Phrase } from '../query.js';
import { isUnspaced } from '../tokens.js';
import { describes, plays, type Placed } from './roles.js';
import { is, type Word } from './words.js';

const ANNOUNCERS = ['model', 'lora', 'sampler', 'label'] as const satisfies NameField[];

export function describing(word: Word, gap: string[] = [], vague = false): DescribingWord {
  const announces = ANNOUNCERS.find((name) => is(word, name));
  return {
    text: word.text,
    tokens: word.tokens,
    gap,
    vague,
    colour: is(word, 'colour'),
    announces,
  };
}

/** Whether somebody is talking. Otherwise every word of the reference describes the picture. */
function isTalk(words: Placed[]): boolean {
  return words.some((word, at) => {
    if (plays(word, 'speaker', 'possessive', 'interjection', 'auxiliary', 'verb', 'pronoun'))
      return true;
    // "The mill needs the floral file": a phrase that runs straight into another has a verb.
    const runsOn =
      plays(word, 'determiner') && word.text !== 'that' && plays(words[at - 1], 'content');
    return runsOn && words.slice(at).some((later) => plays(later, 'picture', 'medium'));
  });
}

/** Groups the words that may describe the picture. `isAnchor` tells those of an event. */
export function phrasesOf(
  words: Placed[],
  language: Language,
  isAnchor: (at: number) => boolean,
): Phrase[] {
  const bare = !isTalk(words);
  const phrases: Phrase[] = [];
  let current: Phrase | undefined;
  let gap: string[] = [];
  let clause = 0;
  let negated = false;
  /** Between "the one with" and the end of its description. */
  let described = false;
  /** After "my" or "for", which speak of people and purposes. */
  let aside = false;
  // What follows "the fog one, but" may be a change that is wanted, which no prompt has yet.
  const named = words.findIndex((word) => plays(word, 'picture', 'medium'));
  const contrast = words.findIndex((word, at) => named > 0 && at > named && is(word, 'but'));
  const open = (at: number): Phrase => {
    const isWish = contrast !== -1 && at > contrast && !negated;
    const firm = (bare || described) && !aside && !isWish;
    const phrase = { words: [], negated, firm, anchor: isAnchor(at), clause };
    phrases.push(phrase);
    return phrase;
  };

  for (const [at, word] of words.entries()) {
    const last = words[at - 1];
    if (describes(word)) {
      current ??= open(at);
      // In talk, people retell what a thing is doing in their own words.
      const isRetold =
        !bare &&
        language.gerund?.test(word.text) === true &&
        plays(words[at + 1], 'preposition', 'determiner');
      const optional = word.role === 'optional';
      current.words.push({
        ...describing(word, gap, word.role !== 'content' || isRetold),
        optional,
      });
      gap = [];
      if (word.role === 'vague' && is(word, 'request')) {
        current = undefined;
        described &&= plays(words[at + 1], 'link', 'preposition');
      }
      continue;
    }
    gap.push(...word.tokens);
    if (word.filter) {
      // What a filter is attached to describes too: "the dragons from yesterday".
      if (current && !aside) current.firm = true;
      const phrase = open(at);
      Object.assign(phrase, filterPhrase(word, phrase, words.slice(0, at)));
      [current, negated] = [undefined, false];
    } else if (plays(word, 'trailingNegation')) {
      negateLast(phrases);
      current = undefined;
    } else if (plays(word, 'negation')) {
      [current, negated] = [undefined, true];
    } else if (plays(word, 'picture', 'medium')) {
      const own = describes(last) || plays(last, 'joiner', 'filter') ? phrases.at(-1) : undefined;
      if (own && !aside) own.firm = true;
      // "Not the one with fog" goes on denying, but "not that one" has said all that it denies.
      negated &&= !current && plays(words[at + 1], 'link');
      current = undefined;
    } else if (plays(word, 'link', 'preposition', 'conjunction', 'joiner')) {
      described ||= plays(word, 'joiner')
        ? plays(last, 'filter')
        : !plays(word, 'conjunction') && namesPicture(words, at);
      // "Without fog or rain" lacks two things; "without fog, with rain" has the second.
      if (current && negated && (!plays(word, 'joiner') || isUnspaced(word.text))) {
        [current, negated] = [undefined, plays(word, 'conjunction')];
      }
    } else if (plays(word, 'determiner')) {
      const goesOn =
        !describes(last) || language.gerund?.test(last?.text ?? '') || plays(last, 'vague');
      if (!goesOn) current = undefined;
    } else if (plays(word, 'adverb', 'particle', 'pronoun', 'order')) {
      if (!described) current = undefined;
    } else {
      // So does what the speaker made: "the tigers I made today".
      if (current && !aside && plays(word, 'speaker') && is(words[at + 1], 'done'))
        current.firm = true;
      const isNewClause = !plays(word, 'auxiliary', 'possessive');
      if (isNewClause) clause++;
      negated &&= !current && plays(word, 'verb', 'possessive', 'auxiliary');
      described &&= plays(word, 'punctuation') && /^[()"':]$/.test(word.text);
      aside = !bare && (plays(word, 'possessive') || is(word, 'deadline'));
      current = undefined;
    }
  }
  return phrases;
}

/** Whether the words before this one are "the one" or "the one that". */
function namesPicture(words: Placed[], at: number): boolean {
  const head = plays(words[at - 1], 'relative', 'determiner') ? words[at - 2] : words[at - 1];
  // "The fog one had more character" is a remark about it.
  const isRemark =
    head === words[at - 1] && describes(words[at - 2]) && /^ha[sdv]/.test(words[at]?.text ?? '');
  return plays(head, 'picture', 'medium') && !isRemark;
}

function negateLast(phrases: Phrase[]): void {
  const last = phrases.at(-1);
  if (!last) return;
  const own = last.words.findLastIndex(({ gap }, at) => at > 0 && gap.length > 0);
  if (own === -1 || last.filter) last.negated = true;
  else phrases.push({ ...last, words: last.words.splice(own), negated: true });
}

function filterPhrase({ filter, parts = [] }: Placed, phrase: Phrase, before: Placed[]): Phrase {
  const words = parts.flatMap((part) => (is(part, 'open') ? describing(part) : []));
  const isNamed = parts.some((part) => is(part, 'format'));
  const yields =
    (filter?.kind === 'shape' && !isNamed) || parts.some((part) => is(part, 'rejected', 'stars'));
  // "I need it today" says nothing of when the picture was made.
  const isWished = is(
    before.findLast((word) => plays(word, 'verb', 'punctuation')),
    'wish',
  );
  const isPossessive = plays(before.at(-1), 'preposition', 'link', 'determiner');
  const firm = !(filter?.kind === 'time' && isWished && !isPossessive) && (phrase.firm || !yields);
  return { ...phrase, words, filter, yields, firm };
}
