// The part that each word plays in its sentence. Talk is told by its place, not by a list of words.
import { FUNCTION_CLASSES, type FunctionClass, type Language } from '../languages/language.js';
import { isUnspaced } from '../tokens.js';
import { is, isHyphenated, type Word } from './words.js';

export type Role =
  | FunctionClass
  | 'content'
  /** Content that a prompt may leave unsaid. */
  | 'vague'
  /** Content if a prompt has it, and otherwise only a name for the picture: "the sketch of fog". */
  | 'optional'
  /** A verb of the talk. */
  | 'verb'
  /** A verb of adding, removing or changing. */
  | 'event'
  | 'filter'
  | 'order';

export interface Placed extends Word {
  role: Role;
}

export function plays(word: Placed | undefined, ...roles: Role[]): boolean {
  return word !== undefined && roles.includes(word.role);
}

/** A verb such as "demolished", which may say what became of the picture. */
export const tellsOfPicture = (word: Placed): boolean =>
  plays(word, 'verb') && is(word, 'done') && !is(word, 'request', 'wish');

export const describes = (word?: Placed): boolean => plays(word, 'content', 'vague', 'optional');

export function assignRoles(words: Word[], language: Language): Placed[] {
  const placed: Placed[] = [];
  for (const [at, word] of words.entries()) {
    const context = { words, at, before: placed, language };
    placed.push({ ...word, role: words.length === 1 ? loneRole(word) : roleOf(word, context) });
  }
  return placed;
}

interface Context {
  words: Word[];
  at: number;
  before: Placed[];
  language: Language;
}

/** A lone word is all that there is to go on. */
function loneRole(word: Word): Role {
  return word.filter ? 'filter' : word.order ? 'order' : 'content';
}

function roleOf(word: Word, context: Context): Role {
  if (word.filter ?? word.order) return loneRole(word);
  const functional = FUNCTION_CLASSES.find((name) => is(word, name));
  if (functional && isContentHere(word, context)) return 'content';
  const mayBeVerb = !functional || is(word, 'medium', 'picture', 'wish');
  const verb = mayBeVerb ? verbRole(word, context) : undefined;
  if (verb) return verb;
  if (functional === 'negation' && negatesTalk(context)) return 'auxiliary';
  if (functional === 'after' && expectsVerb(context)) return 'particle';
  if (functional === 'trailingNegation' && !endsPhrase(context)) return 'particle';
  if (functional === 'medium' && mayDescribe(word, context)) return 'optional';
  if (functional === 'particle' && context.at === 0 && is(context.words[1], 'determiner'))
    return 'vague';
  if (functional) return functional;
  if (isAboutPeople(word, context)) return 'optional';
  // "In the background" says where, but "white background" says what.
  if (is(context.before.at(-1), 'colour')) return 'content';
  // A prompt need not say in the same words what "she" does, or what was done with "the one".
  const subject = lastWord(context, 'joiner', 'auxiliary', 'adverb');
  const isPredicate = is(word, 'done')
    ? plays(subject, 'pronoun', 'picture', 'relative')
    : plays(subject, 'pronoun');
  return is(word, 'vague') || isPredicate ? 'vague' : 'content';
}

/** Who wants the picture, or what they think of it: "the client wants", "that one was great". */
function isAboutPeople(word: Word, { words, at, before }: Context): boolean {
  const [next, later] = words.slice(at + 1);
  if (is(word, 'praise'))
    return is(next, 'picture') || before.some((earlier) => plays(earlier, 'picture'));
  return (
    (is(next, 'wish') && is(next, 'open') && later !== undefined) ||
    (is(next, 'auxiliary') && is(later, 'wish', 'request'))
  );
}

function mayDescribe(word: Word, { words, at }: Context): boolean {
  const isUnframed = words.every((other) => is(other, 'open', 'medium'));
  return (
    isUnframed || is(words[at - 1], 'link') || (is(word, 'technique') && is(words[at + 1], 'link'))
  );
}

/** The word before this one, passing over some roles. */
function lastWord({ before }: Context, ...skipped: Role[]): Placed | undefined {
  return before.findLast((word) => !plays(word, ...skipped));
}

const opensClause = (last?: Placed): boolean =>
  !last || plays(last, 'punctuation', 'interjection', 'conjunction', 'subordinator');

function endsPhrase({ words, at, before }: Context): boolean {
  if (isUnspaced(words[at]?.text ?? '')) return true;
  const subject = before.findLast((word) => !plays(word, 'auxiliary', 'adverb'));
  return describes(subject) && !is(words[at + 1], 'determiner', 'possessive');
}

/** "Picture frame", "back alley", "close-up", "the one with the sketch". */
function isContentHere(word: Word, { words, at, before, language }: Context): boolean {
  const [last, next] = [before.at(-1), words[at + 1]];
  if (isUnspaced(word.text) || is(word, 'joiner', 'punctuation')) return false;
  if (isHyphenated(words, at)) return true;
  if (is(word, 'link') && word.text.length > 4 && plays(last, 'determiner') && is(next, 'picture'))
    return true;
  if (!is(word, 'picture', 'medium', 'particle') || is(word, 'number')) return false;
  if (is(last, 'label') && is(word, 'medium')) return true;
  if (is(word, 'medium') && is(next, 'picture') && !plays(last, 'speaker', 'auxiliary'))
    return true;
  const modifies =
    is(next, 'open') &&
    !is(next, 'request', 'wish', 'add', 'remove', 'label', 'vague', 'number', 'ordinal') &&
    !language.participle?.test(next?.text ?? '');
  // In Portuguese what describes comes after the noun: "a versão noturna".
  if (modifies && language.code === 'en' && (!last || plays(last, 'determiner', 'link')))
    return true;
  const start = before.findLastIndex(
    (earlier) => !describes(earlier) && !plays(earlier, 'determiner'),
  );
  const isObject = plays(before[start], 'link') && plays(before[start - 1], 'picture');
  return (
    isObject && !is(word, 'picture') && start < at - 1 && !(is(word, 'particle') && describes(last))
  );
}

/** After "I", "could you", "let's" and "trying to". */
function expectsVerb(context: Context): boolean {
  const { before } = context;
  const subject = lastWord(context, 'joiner', 'auxiliary', 'adverb', 'negation');
  // In "I went watercolor" the auxiliary is the verb itself.
  if (
    !subject ||
    (plays(before.at(-1), 'auxiliary') && /^(?:got|went)$/.test(before.at(-1)?.text ?? ''))
  )
    return false;
  if (subject.role === 'speaker') return true;
  const earlier = before[before.indexOf(subject) - 1];
  const hasObject = is(context.words[context.at + 1], 'determiner', 'possessive', 'pronoun');
  return subject.text === 'to' && plays(earlier, 'verb') && (hasObject || is(earlier, 'wish'));
}

function verbRole(word: Word, context: Context): Role | undefined {
  const { words, at, language } = context;
  const [last, next] = [lastWord(context, 'adverb'), words[at + 1]];
  if (is(word, 'label', 'ordinal', 'oldest', 'newest', 'lora', 'model')) return undefined;
  if (isUnspaced(word.text)) return is(word, 'add', 'remove', 'change') ? 'event' : undefined;
  const isNoun = plays(last, 'determiner', 'possessive') && last?.text !== 'that';
  const isSpoken = expectsVerb(context) || (language.firstPerson?.test(word.text) ?? false);
  if (isNoun && !isSpoken) return undefined;
  if (is(word, 'add', 'remove', 'change', 'replace')) {
    const isTold = context.before.some((earlier) => plays(earlier, 'relative', 'before', 'after'));
    // "I want to add a dragon" tells no history.
    const isPast = is(word, 'done') && (isSpoken || (!plays(last, 'link') && !is(next, 'open')));
    if (isTold || isPast) return 'event';
    if (last && opensClause(last) && is(next, 'determiner')) return 'verb';
  }
  if (isSpoken) return language.adverb?.test(word.text) && is(next, 'open') ? 'adverb' : 'verb';
  if (!is(word, 'open')) return undefined;

  const isGerund = language.gerund?.test(word.text) ?? false;
  if (is(word, 'request', 'wish')) {
    // "The client wants", "a tree made of glass", "a fashion show".
    if (describes(last))
      return is(word, 'wish')
        ? 'verb'
        : next || language.participle?.test(word.text)
          ? 'vague'
          : undefined;
    const isModifier = is(next, 'open') && (isGerund || language.participle?.test(word.text));
    return isModifier || (plays(last, 'link', 'preposition') && !isGerund) ? undefined : 'verb';
  }
  // "Dust off the fog one": a word before a phrase that names a picture tells what to do with it.
  const rest = words.slice(at + 1);
  const object = rest.findIndex(
    (later) => !is(later, 'particle', 'trailingNegation', 'interjection'),
  );
  const hasItAsObject = /^(?:it|them)$/.test(next?.text ?? '') && last !== undefined;
  const namesPicture =
    is(rest[object], 'determiner', 'possessive') && rest.some((later) => is(later, 'picture'));
  return opensClause(last) &&
    (namesPicture || hasItAsObject) &&
    !isGerund &&
    !is(rest[object + 1], 'link')
    ? 'verb'
    : undefined;
}

/** "I can't find the fog one" asks for fog; "I don't want the fog" and "it doesn't have fog" do not. */
function negatesTalk(context: Context): boolean {
  const { words, at } = context;
  const next = words.slice(at + 1).find((word) => !is(word, 'adverb'));
  if (is(next, 'speaker', 'pronoun', 'auxiliary', 'interjection'))
    return !isUnspaced(next?.text ?? '');
  const hasSubject = is(words[at], 'auxiliary') || expectsVerb(context);
  if (is(next, 'request') && next?.text !== 'see' && !is(next, 'medium')) return true;
  return hasSubject && is(next, 'open') && !is(next, 'wish', 'add', 'request', 'colour');
}
