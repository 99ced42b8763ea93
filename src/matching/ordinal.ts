import { isGrammar, roleOf } from './filler.js';
import { withoutRemarks } from './remarks.js';
import { fold, tokenize } from './tokens.js';

/** Which of several matches a reference asks for: "the second one with fog". */
export interface Ordinal {
  from: 'oldest' | 'newest';
  /** How many matches to pass over. */
  skip: number;
  /** The reference without its ordinal. */
  rest: string;
  /** Whether the word may describe instead, as in "the first light". */
  doubtful: boolean;
}

const NUMBERED = [
  'first|primeir[oa]',
  'second|segund[oa]',
  'third|terceir[oa]',
  'fourth|quart[oa]',
  'fifth|quint[oa]',
].map((words) => new RegExp(`^(?:${words})$`));
const HAN_DIGITS = '一二三四五六七八九';
const BEFORE_LAST = /second[ -](?:to[ -])?last|penultimate|penultim[oa]/;
const NEWEST = /last|latest|newest|recent|final|ultim[oa]|最[后後新近]/;
const NEVER_DESCRIBES = /latest|newest|earliest|recent|[^\0-\x7f]/;

const SPACED = new RegExp(
  String.raw`(?<=^|\b(?:the|my|our|[oa]|minha|meu) )(?:very )?(${BEFORE_LAST.source}|first|second|third|fourth|fifth|[1-9](?:st|nd|rd|th)|oldest|earliest|last|latest|newest|most recent|(?:primeir|segund|terceir|quart|quint|ultim)[oa]|(?:original|initial|final)(?= (?:one|version|image|iteration)\b)) `,
);
const CHINESE = /(第[一二三四五六七八九1-9]|最[后後新近早]的?那?一?)[张張幅个個版]|(最[新早])的/u;
const JAPANESE = /(?:一番)?(最[初後新]|[一二三四五六七八九1-9][番枚つ]目)の/u;

export function ordinalIn(reference: string): Ordinal | undefined {
  const text = fold(withoutRemarks(reference)).replace(/\s+/g, ' ');
  const [spaced, chinese] = [SPACED.exec(text), CHINESE.exec(text)];
  const found = spaced ?? chinese ?? JAPANESE.exec(text);
  if (!found) return undefined;
  const word = found.slice(1).join('');
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  const doubtful = !NEVER_DESCRIBES.test(word) && !speaksOfPicture(after);
  if (spaced && (!isOpening(before) || (doubtful && before === ''))) return undefined;

  const article = spaced ? 'the ' : chinese ? '那张' : 'あの';
  return { ...positionOf(word), rest: before + article + after, doubtful };
}

function positionOf(word: string): Pick<Ordinal, 'from' | 'skip'> {
  if (BEFORE_LAST.test(word)) return { from: 'newest', skip: 1 };
  if (NEWEST.test(word)) return { from: 'newest', skip: 0 };
  const numeral = /[1-9一二三四五六七八九]/u.exec(word)?.[0];
  const skip = numeral
    ? (Number(numeral) || HAN_DIGITS.indexOf(numeral) + 1) - 1
    : NUMBERED.findIndex((pattern) => pattern.test(word));
  return { from: 'oldest', skip: Math.max(0, skip) };
}

/** Only talk may come first: in "the one with the first light" the word describes. */
function isOpening(before: string): boolean {
  const roles = tokenize(before).map(roleOf);
  const frame = roles.findIndex((role) => role === 'article' || role === 'picture');
  return (
    roles.every((role) => role !== undefined && role !== 'negation') &&
    (frame === -1 || !roles.slice(frame).includes('link'))
  );
}

function speaksOfPicture(after: string): boolean {
  const words = tokenize(after);
  const roles = words.map(roleOf);
  return roles.includes('picture') || isGrammar(roles[0]) || words[0] === 'time';
}
