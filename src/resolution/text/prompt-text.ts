import { isPunctuation, isUnspaced, tokenize, wordStarts } from './tokens.js';
import { WEIGHT } from './weights.js';

/** Where some tokens stand in a prompt; `end` is past the last. */
export interface Span {
  start: number;
  end: number;
  weight: number;
}

const SMALL_WORDS = new Set(
  'a an the any of in on at with and by to s o os as um uma de do da com em na e 的 の'.split(' '),
);
const DENIALS = new Set(['without', 'sem']);
const BEFORE_NO = new Set('with and but has having is are'.split(' '));
const PORTUGUESE = new Set('um uma com em na de da do ao e'.split(' '));
const MAX_DENIED_WORDS = 2;
const MAY_DENY_UNSPACED = /[没沒不な無抜]/;
/** What follows 没有, or comes before なし. With no end in sight, only two characters are denied. */
const DENIED_UNSPACED =
  /((?<=[没沒]有|不[要带帶含])(?:\p{sc=Han}{1,4}?(?=的|\P{sc=Han}|$)|\p{sc=Han}{2})|[\p{sc=Han}\p{sc=Katakana}ー]{1,10}(?=なし|無し|抜き|[のがは]い?[な無]い))/u;

/** A prompt as the scorer sees it. */
export class PromptText {
  private starts?: Set<number>;

  constructor(
    readonly tokens: string[],
    /** The positions of what the prompt asks to leave out: "no fog", "without people", "--no text". */
    readonly denied: ReadonlySet<number>,
  ) {}

  static of(prompt: string): PromptText {
    const tokens = tokenize(prompt);
    const mayDeny = ['no', ...DENIALS].some((word) => tokens.includes(word));
    const denied = mayDeny ? deniedPositions(tokens) : new Set<number>();
    if (MAY_DENY_UNSPACED.test(prompt)) for (const at of deniedCharacters(prompt)) denied.add(at);
    return new PromptText(tokens, denied);
  }

  /** Each place that holds the tokens in a row. With `partial`, the outer two may be cut short. */
  find(run: readonly string[], partial = false): Span[] {
    const spans: Span[] = [];
    for (let start = 0; start + run.length <= this.tokens.length; start++) {
      if (!partial && (start = this.tokens.indexOf(run[0] ?? '', start)) === -1) break;
      if (this.holdsAt(start, run, partial)) {
        spans.push({ start, end: start + run.length, weight: this.weightAt(start, run) });
      }
    }
    return spans;
  }

  /** Whether the first word of a span that is no small one is asked to be left out. */
  denies({ start, end }: Span): boolean {
    if (this.denied.size === 0) return false;
    while (start < end - 1 && !isContent(this.tokens[start] ?? '')) start++;
    return this.denied.has(start);
  }

  /** The positions after this one that count as near it: past small words, or past one other word. */
  followers(position: number): number[] {
    const found: number[] = [];
    if (!isContent(this.tokens[position] ?? '')) return found;
    let punctuated = false;
    for (let next = position + 1; next < this.tokens.length && found.length < 2; next++) {
      const token = this.tokens[next] ?? '';
      if (!isContent(token)) punctuated ||= isPunctuation(token) && token !== '-';
      else if (punctuated && found.length > 0) break;
      else found.push(next);
    }
    return found;
  }

  private holdsAt(start: number, run: readonly string[], partial: boolean): boolean {
    for (let at = 0; at < run.length; at++) {
      const openStart = partial && at === 0;
      const openEnd = partial && at === run.length - 1;
      if (!fits(this.tokens[start + at] ?? '', run[at] ?? '', openStart, openEnd)) return false;
    }
    return true;
  }

  private isWordBreak(position: number): boolean {
    const unspaced = [position - 1, position].every((at) => isUnspaced(this.tokens[at] ?? ''));
    return !unspaced || (this.starts ??= wordStarts(this.tokens)).has(position);
  }

  private weightAt(start: number, run: readonly string[]): number {
    const end = start + run.length;
    if (!this.tokens[start]?.startsWith(run[0] ?? '') || !this.isWordBreak(start))
      return WEIGHT.inside;
    if (run.length > 1 && this.tokens[start] !== run[0]) return WEIGHT.inside;
    return this.tokens[end - 1] === run.at(-1) && this.isWordBreak(end)
      ? WEIGHT.whole
      : WEIGHT.start;
  }
}

function isContent(token: string): boolean {
  return !isPunctuation(token) && !SMALL_WORDS.has(token);
}

function fits(token: string, part: string, openStart: boolean, openEnd: boolean): boolean {
  if (openStart) return openEnd ? token.includes(part) : token.endsWith(part);
  return openEnd ? token.startsWith(part) : token === part;
}

/** Read from the text, as the tokens no longer show the spaces that end a denial. */
function* deniedCharacters(prompt: string): Generator<number> {
  let position = 0;
  for (const [number, part] of prompt.split(DENIED_UNSPACED).entries()) {
    const end = position + tokenize(part).length;
    if (number % 2 === 1) while (position < end) yield position++;
    position = end;
  }
}

function deniedPositions(tokens: string[]): Set<number> {
  const denied = new Set<number>();
  // In Portuguese "no" is "in the", and follows a noun; in English it opens a clause.
  const portuguese = tokens.some((token) => PORTUGUESE.has(token));
  const denies = (token: string, before = ','): boolean =>
    token === 'no'
      ? !portuguese && (isPunctuation(before) || BEFORE_NO.has(before))
      : DENIALS.has(token);
  let remaining = 0;
  for (const [position, token] of tokens.entries()) {
    const afterDashes = tokens[position - 1] === '-' && tokens[position - 2] === '-';
    if (afterDashes) {
      remaining = token === 'no' ? Infinity : 0;
    } else if (denies(token, tokens[position - 1])) {
      remaining = Math.max(remaining, MAX_DENIED_WORDS);
    } else if (!isContent(token)) {
      if (remaining < MAX_DENIED_WORDS || (remaining === MAX_DENIED_WORDS && isPunctuation(token)))
        remaining = 0;
    } else if (remaining > 0) {
      denied.add(position);
      remaining--;
    }
  }
  return denied;
}
