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
  /** The number of its phrase; -1 for a break. */
  readonly phrase: number;
}

/** Tokens from `start` up to, but not including, `end`. */
export interface TokenSpan {
  start: number;
  end: number;
}

interface Phrase extends TokenSpan {
  /** How many of its tokens carry meaning. */
  words: number;
}

export interface ParsedPrompt {
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly phrases: readonly Phrase[];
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

/** Splits a prompt into tokens, which hold everything but its spacing, and into phrases. */
export function parsePrompt(text: string): ParsedPrompt {
  const tokens: Token[] = [];
  const phrases: Phrase[] = [];

  const append = (kind: TokenKind, written: string, start: number): void => {
    const end = start + written.length;
    if (kind === 'break') {
      tokens.push({ kind, text: written, start, end, phrase: -1 });
      return;
    }
    const previous = tokens.at(-1);
    let phrase = phrases.at(-1);
    if (!previous || !phrase || !continuesPhrase(previous, kind, text.slice(previous.end, start))) {
      phrase = { start: tokens.length, end: tokens.length, words: 0 };
      phrases.push(phrase);
    }
    const isLink = kind === 'word' && FUNCTION_WORDS.has(written.toLowerCase());
    const token: Token = {
      kind: isLink ? 'link' : kind,
      text: written,
      start,
      end,
      phrase: phrases.length - 1,
    };
    phrase.end = tokens.push(token);
    if (carriesMeaning(token)) phrase.words++;
  };

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    const kind = PATTERNS[match.indexOf(token, 1) - 1]?.[0] ?? 'mark';
    if (kind === 'unspaced') {
      segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
      for (const { segment, index } of segmenter.segment(token)) {
        append('word', segment, match.index + index);
      }
    } else {
      append(kind, token, match.index);
    }
  }
  return { text, tokens, phrases };
}

function continuesPhrase(previous: Token, kind: TokenKind, spacing: string): boolean {
  return (
    previous.kind !== 'break' &&
    !standsAlone(previous.kind) &&
    !standsAlone(kind) &&
    !spacing.includes('\n') &&
    !ENDS_SECTION.test(previous.text)
  );
}

function standsAlone(kind: TokenKind): boolean {
  return kind === 'flag' || kind === 'tag';
}

export function carriesMeaning(token: Token): boolean {
  return token.kind === 'word' || standsAlone(token.kind);
}

export function tokensOf(prompt: ParsedPrompt, span: TokenSpan): Token[] {
  return prompt.tokens.slice(span.start, span.end);
}

export function countWords(prompt: ParsedPrompt, span: TokenSpan): number {
  return tokensOf(prompt, span).filter(carriesMeaning).length;
}

export function spanText(prompt: ParsedPrompt, span: TokenSpan): string {
  if (span.start >= span.end) return '';
  return prompt.text.slice(prompt.tokens[span.start]?.start, prompt.tokens[span.end - 1]?.end);
}

/** Whether the tokens on either side of `position` belong to one phrase. */
export function isInsidePhrase(prompt: ParsedPrompt, position: number): boolean {
  const phrase = prompt.tokens[position]?.phrase ?? -1;
  return phrase !== -1 && prompt.tokens[position - 1]?.phrase === phrase;
}
