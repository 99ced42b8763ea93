/**
 * `flag` is a Midjourney option with its value and `tag` a LoRA or the like; each is a phrase of
 * its own. A `link` is a word such as "of" that says little alone, a `mark` punctuation inside a
 * phrase, and a `break` punctuation between phrases.
 */
export type TokenKind = 'word' | 'link' | 'mark' | 'break' | 'flag' | 'tag';

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** Undefined for a break. */
  readonly phrase: Phrase | undefined;
  /** Whether it has been paired with a token of the other prompt. */
  isMatched: boolean;
}

/** Tokens from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A span of the first prompt and the corresponding span of the second. */
export interface SpanPair {
  from: Span;
  to: Span;
}

interface Phrase extends Span {
  /** How many of its tokens carry meaning. */
  words: number;
}

const FUNCTION_WORDS = new Set(
  `a an the of in on at by to for from with and or as is are its his her their into
   o os um uma de do da dos das em no na com e por para el la los las un una del en con y
   le les des du et der die ein eine und mit von
   的 了 在 和 与 是 着 の は が を に と で も な`.split(/\s+/),
);

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTERS = String.raw`(?:[a-zA-Z0-9_]|(?![\0-\x7f${UNSPACED}])[\p{L}\p{N}\p{M}])+`;
const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)`;
const EMPHASIS = String.raw`(?:::?${NUMBER}|(?:\+{1,9}|-{1,9})(?=[\s,.;)]|$))?`;
/** Brackets around more than a few words are punctuation, so that an edit inside them is found. */
const BRACKETED = String.raw`[(\[{]{1,9}(?:\\[()]|[^()\[\]{}<>"\n]){1,80}[)\]}]{1,9}(?::${NUMBER}\))?`;
const PICTOGRAPH = String.raw`\p{Extended_Pictographic}[\p{Emoji_Modifier}\p{M}]*`;

/** In order of precedence. `unspaced` text is split into words by a dictionary. */
const PATTERNS: readonly (readonly [TokenKind | 'unspaced', string])[] = [
  ['break', String.raw`[,;|!?，、。；！？]|\.(?!\d)|::|BREAK\b`],
  ['flag', String.raw`(?<!\S)--no(?: +(?!--)\S+)+`],
  ['flag', String.raw`(?<!\S)--[a-zA-Z][\w-]*(?: +(?!--)[^\s,]+(?: +(?:\d|https?:)[^\s,]*)*)?`],
  ['tag', String.raw`<[a-zA-Z]{1,20}:[^<>\n]{1,200}>`],
  ['word', String.raw`https?://[^\s,]+|\d(?: ?\d){0,4} (?:k|d|s|mm|px|fps|bit)\b(?![-'’])`],
  ['word', String.raw`[fF]/\d+(?:\.\d+)?\b|\d{1,3}(?:,\d{3}){1,5}\b`],
  // The full stop of an initial or an abbreviation ends no phrase.
  ['word', String.raw`(?:\p{Lu}|[a-z]|[DdMm]r|[Mm]rs|[Ss]t|vs)\.(?= ?\p{L})`],
  [
    'word',
    String.raw`${LETTERS}(?:(?:['’-]|(?<=\d)(?:[.:/]|\. (?=\d\b))(?=\d))${LETTERS})*${EMPHASIS}`,
  ],
  ['word', String.raw`${BRACKETED}(?:\d(?:\.\d+)?)?${EMPHASIS}`],
  ['word', String.raw`${PICTOGRAPH}(?:\u200d${PICTOGRAPH})*|\p{RI}{2}|[\p{Sc}\p{So}%]`],
  // Intl.Segmenter takes quadratic time in the length of its input.
  ['unspaced', `[${UNSPACED}]{2,200}`],
  ['word', `[${UNSPACED}]`],
  ['mark', String.raw`\S`],
];
const TOKEN = new RegExp(PATTERNS.map(([, pattern]) => `(${pattern})`).join('|'), 'gu');
const ENDS_SECTION = /::[-\d.]+$/;

let segmenter: Intl.Segmenter | undefined;

/** One of two compared prompts, as tokens, which hold everything but its spacing, and as phrases. */
export class Prompt {
  readonly tokens: Token[] = [];
  readonly phrases: Phrase[] = [];

  constructor(readonly text: string) {
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
      const kind = PATTERNS[match.indexOf(match[0], 1) - 1]?.[0] ?? 'mark';
      if (kind !== 'unspaced') {
        this.append(kind, match[0], match.index);
        continue;
      }
      segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
      for (const { segment, index } of segmenter.segment(match[0])) {
        this.append('word', segment, match.index + index);
      }
    }
  }

  tokensIn({ start, end }: Span): Token[] {
    return this.tokens.slice(start, end);
  }

  countWords({ start, end }: Span): number {
    let words = 0;
    for (let at = start; at < end; at++) if (carriesMeaning(this.tokens[at])) words++;
    return words;
  }

  textOf({ start, end }: Span): string {
    return start < end ? this.text.slice(this.tokens[start]?.start, this.tokens[end - 1]?.end) : '';
  }

  /** Whether the tokens on either side of `position` belong to one phrase. */
  isInsidePhrase(position: number): boolean {
    const phrase = this.tokens[position]?.phrase;
    return phrase !== undefined && this.tokens[position - 1]?.phrase === phrase;
  }

  /** False outside the prompt. */
  isUnmatched(position: number): boolean {
    return this.tokens[position]?.isMatched === false;
  }

  private append(kind: TokenKind, text: string, start: number): void {
    const previous = this.tokens.at(-1);
    const continues =
      previous?.phrase &&
      !standsAlone(previous.kind) &&
      !standsAlone(kind) &&
      !this.text.slice(previous.end, start).includes('\n') &&
      !ENDS_SECTION.test(previous.text);
    if (!continues && kind !== 'break') {
      this.phrases.push({ start: this.tokens.length, end: 0, words: 0 });
    }
    const phrase = kind === 'break' ? undefined : this.phrases.at(-1);
    if (kind === 'word' && FUNCTION_WORDS.has(text.toLowerCase())) kind = 'link';
    const token = { kind, text, start, end: start + text.length, phrase, isMatched: false };
    this.tokens.push(token);
    if (!phrase) return;
    phrase.end = this.tokens.length;
    if (carriesMeaning(token)) phrase.words++;
  }
}

function standsAlone(kind: TokenKind): boolean {
  return kind === 'flag' || kind === 'tag';
}

export function carriesMeaning(token: Token | undefined): boolean {
  return token !== undefined && (token.kind === 'word' || standsAlone(token.kind));
}

export function runAt(from: number, to: number, length: number): SpanPair {
  return { from: { start: from, end: from + length }, to: { start: to, end: to + length } };
}

export function byPosition(a: SpanPair, b: SpanPair): number {
  return a.from.start - b.from.start || a.to.start - b.to.start;
}
