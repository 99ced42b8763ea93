/** Scripts written without spaces. Each of their characters is a token. */
const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー〆\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
/** `[a-z]` is tried first only for speed. */
const TOKEN = new RegExp(`(?:[a-z]|(?![a-z${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+|\\S`, 'gu');
/** Most text is printable ASCII, which is folded and cut up several times faster without Unicode. */
const PLAIN = /^[ -~]*$/;
const PLAIN_TOKEN = /[a-z\d]+|\S/g;
const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, 'u');
const ACCENT_OR_INVISIBLE = /[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu;
const PUNCTUATION = /^(?:(?![%\\#@*])\p{P}|[|<>])$/u;

/** Letters and signs that Unicode does not decompose, but that people type for one another. */
const PLAIN_SPELLINGS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '–': '-',
  '—': '-',
};
const FANCY = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join('')}]`, 'g');

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
/** The segmenter's time grows with the square of the length of its text. */
const SEGMENTER_PORTION = / |[^ ]{1,400}/gu;

/** Text without its case, accents, width and invisible characters. */
export function fold(text: string): string {
  if (PLAIN.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENT_OR_INVISIBLE, '')
    .replace(FANCY, (fancy) => PLAIN_SPELLINGS[fancy] ?? fancy)
    .replace(/[\p{Cc}\p{Cs}]/gu, ' ')
    .normalize('NFC');
}

/**
 * The folded words of a text, with each sign, emoji and Chinese or Japanese character as a token
 * of its own. No dictionary takes part, so the stored index outlives upgrades of Node.js.
 */
export function tokenize(text: string): string[] {
  const folded = fold(text);
  return folded.match(PLAIN.test(folded) ? PLAIN_TOKEN : TOKEN) ?? [];
}

export function isUnspaced(token: string): boolean {
  return UNSPACED_START.test(token);
}

/** Whether a token is a whole word of a script that has spaces, and so has parts of its own. */
export function isSpacedWord(token: string): boolean {
  return /^[\p{L}\p{N}\p{M}]/u.test(token) && !isUnspaced(token);
}

export function isPunctuation(token: string): boolean {
  return PUNCTUATION.test(token);
}

/** The words of a run of text that has no spaces. */
export function segment(run: string): string[] {
  return Array.from(segmenter.segment(run), (word) => word.segment);
}

/** The positions at which a word begins, among tokens that are written without spaces. */
export function wordStarts(tokens: readonly string[]): Set<number> {
  const starts = new Set<number>();
  const text = tokens.map((token) => (isUnspaced(token) ? token : ' ')).join('');
  let position = 0;
  for (const word of (text.match(SEGMENTER_PORTION) ?? []).flatMap(segment)) {
    starts.add(position);
    position += Array.from(word).length;
  }
  return starts;
}
