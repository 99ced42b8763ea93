import { isDismissal, isGrammar } from './filler.js';
import { referenceWords, type ReferenceWord } from './reference-words.js';
import { withoutRemarks } from './remarks.js';
import { isPunctuation, isSpelled } from './tokens.js';

/** What is left of a reference once the talk around it is gone. */
export interface Description {
  /** From the first word that describes the picture to the last. */
  core: ReferenceWord[];
  /** The core with a doubtful next word: "wide shot" of "the wide shot". */
  wider: ReferenceWord[];
  /** Whether it says what the picture has in it ("the one with 3"), not which one it is. */
  ofContent: boolean;
}

const NEWEST = new Set(['latest', 'last', 'newest', 'recent', 'most', 'ultima', 'ultimo']);
const INDEFINITE = new Set(['a', 'an', 'um', 'uma']);
const SPEAKERS = new Set('i we you can could would please let lets eu voce pode'.split(' '));
const COMMANDS = new Set('show get use pick choose select locate grab load retrieve'.split(' '));
const WITH = new Set('with w of com de'.split(' '));
const CLAUSE_OPENERS = new Set('where which onde que'.split(' '));
/** Portuguese puts what describes after its noun: "a versão noturna". */
const NEVER_MODIFY = new Set('one versao iteracao variacao tentativa imagem'.split(' '));
const JOINERS = new Set('and but in on from'.split(' '));

const namesPicture = (word?: ReferenceWord): boolean =>
  word?.role === 'picture' || word?.role === 'medium';
const isFiller = ({ role }: ReferenceWord): boolean =>
  role !== undefined && !role.endsWith('negation');
const refuses = ({ role, text }: ReferenceWord): boolean =>
  role === 'negation' || isDismissal(text);
/** Whether a filler word could just as well describe: "picture frame", "open door". */
const mayDescribe = (word?: ReferenceWord): boolean =>
  word !== undefined &&
  word.text !== 'one' &&
  isSpelled(word.text) &&
  (namesPicture(word) || word.role === 'two-faced');

export function describe(text: string): Description {
  const said = referenceWords(withoutRemarks(text));
  const words = withoutNewest(withoutSpeakersVerb(withoutPreamble(said)));
  const start = endOfLead(words);
  const lead = words.slice(0, start);
  const rest = words.slice(start);
  const core = rest.slice(0, startOfTail(rest, lead));
  const doubtful = rest[core.length];
  return {
    core,
    wider: doubtful && namesPicture(doubtful) && mayDescribe(doubtful) ? [...core, doubtful] : core,
    ofContent: lead.some((word) => word.role === 'link'),
  };
}

/** Whatever leads up to "the one with" is talk, known or not: "dust off the one with fog". */
function withoutPreamble(words: ReferenceWord[]): ReferenceWord[] {
  const start = words.findIndex(
    (word, at) =>
      word.role === 'article' &&
      words[at + 1]?.role === 'picture' &&
      isGrammar(words[at + 2]?.role),
  );
  const preamble = words.slice(0, Math.max(start, 0));
  const last = preamble.at(-1)?.text;
  if (last === undefined || preamble.some(refuses)) return words;
  const addsToIt = JOINERS.has(last) || isPunctuation(last) || preamble.some(namesPicture);
  const isTalk =
    SPEAKERS.has(preamble[0]?.text ?? '') || preamble.every(({ role }) => role !== 'article');
  return isTalk && !addsToIt && !words.slice(start).every(isFiller) ? words.slice(start) : words;
}

/** The verb of "let's resurrect the fog one" is talk, known or not. */
function withoutSpeakersVerb(words: ReferenceWord[]): ReferenceWord[] {
  const verb = words.findIndex((word) => !isFiller(word));
  const lead = words.slice(0, Math.max(verb, 0));
  const isTalk =
    SPEAKERS.has(lead[0]?.text ?? '') &&
    lead.every((word) => word.role !== 'article' && word.role !== 'link' && !namesPicture(word)) &&
    words[verb]?.role === undefined &&
    !words.slice(verb, verb + 1).some(refuses) &&
    words[verb + 1]?.role === 'article' &&
    words.slice(verb + 2).some(namesPicture);
  return isTalk ? words.slice(verb + 1) : words;
}

/** The newest match wins anyway, so "the latest one with fog" is "the one with fog". */
function withoutNewest(words: ReferenceWord[]): ReferenceWord[] {
  const start = words.findIndex((word) => !isFiller(word));
  const end = words.findIndex((word, position) => position >= start && !NEWEST.has(word.text));
  const describesMore = !words.slice(end).every(isFiller);
  return end > start && namesPicture(words[end]) && describesMore
    ? words.toSpliced(start, end - start)
    : words;
}

function endOfLead(words: ReferenceWord[]): number {
  const firstContent = words.findIndex((word) => !isFiller(word));
  const end = firstContent === -1 ? words.length : firstContent;
  const object = objectOfFrame(words.slice(0, end));
  if (object !== -1) return object;
  if (firstContent === -1) return onlyPossibleContent(words);
  return words[end]?.role === 'negation' ? end : firstModifier(words.slice(0, end));
}

/** Filler that touches the description is part of it ("used car"), unless it is a verb of the talk. */
function firstModifier(lead: ReferenceWord[]): number {
  const start = startOfRun(lead);
  const before = lead[start - 1];
  const afterSubject =
    before &&
    (before.role !== 'article' || namesPicture(lead[start - 2])) &&
    !WITH.has(before.text);
  const lastVerb = lead.findLastIndex(
    (word, at) =>
      word.role === 'request' &&
      (afterSubject === true ||
        namesPicture(lead[at - 1]) ||
        (at === 0 && COMMANDS.has(word.text))),
  );
  return Math.max(start, lastVerb + 1);
}

/** After "the one with the", a word describes whatever else it can do: "…with the back of a head". */
function objectOfFrame(lead: ReferenceWord[]): number {
  const picture = lead.findIndex(namesPicture);
  const link = lead.findIndex((word, position) => position > picture && word.role === 'link');
  if (picture === -1 || link === -1) return -1;
  return lead.findIndex(
    (word, position) =>
      position > link &&
      mayDescribe(word) &&
      word.text !== 'prompt' &&
      lead[position - 1]?.role === 'article',
  );
}

/** In "that render one" or "aquela com foto" a word that could be filler is all there is. */
function onlyPossibleContent(words: ReferenceWord[]): number {
  const last = words.findLastIndex(
    (word, at) =>
      !isGrammar(word.role) &&
      word.text !== 'one' &&
      (word.role !== 'picture' || words.slice(0, at).some(({ role }) => role === 'link')),
  );
  return last === -1 ? words.length : startOfRun(words.slice(0, last));
}

/** Where the last words begin that could all be modifiers of what comes next. */
function startOfRun(words: ReferenceWord[]): number {
  return (
    words.findLastIndex(
      ({ role, text }) => isGrammar(role) || NEVER_MODIFY.has(text) || !isSpelled(text),
    ) + 1
  );
}

function startOfTail(rest: ReferenceWord[], lead: ReferenceWord[]): number {
  const lastContent = rest.findLastIndex(
    (word, position) => position === 0 || !isFiller(word) || isObject(word, rest[position - 1]),
  );
  let end = lastContent + 1;
  while (end < rest.length && !isGrammar(rest[end]?.role)) end++;

  // Of the words that touch the description, one may still name the picture: "the fog picture".
  const touching = rest.slice(lastContent + 1, end);
  let talk = touching.findIndex(({ role }) => role === 'picture');
  if (
    talk === -1 &&
    !lead.some(namesPicture) &&
    (lead.length > 0 || NEWEST.has(rest[0]?.text ?? ''))
  ) {
    talk = touching.findLastIndex(({ role }) => role === 'medium');
  }
  if (talk === -1 && lead.some(({ text }) => CLAUSE_OPENERS.has(text)))
    talk = touching.findIndex(({ role }) => role === 'request');
  return talk === -1 ? end : lastContent + 1 + talk;
}

/** "from the back" and "holding a picture" describe; "in the picture" does not. */
function isObject(word: ReferenceWord, before?: ReferenceWord): boolean {
  return (
    before?.role === 'article' &&
    mayDescribe(word) &&
    (word.role === 'two-faced' || INDEFINITE.has(before.text))
  );
}
