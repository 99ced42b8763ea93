/** Scripts written without spaces. Each of their characters is a token. */
const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー〆\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const TOKEN = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+|\\S`, 'gu');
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
/** Word breaks depend only on nearby characters, and the segmenter is slow on long text. */
const SEGMENTER_CONTEXT = 40;

/** Text without its case, accents, width and invisible characters. */
export function fold(text: string): string {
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
  return fold(text).match(TOKEN) ?? [];
}

export function isUnspaced(token: string): boolean {
  return UNSPACED_START.test(token);
}

/** Whether a token is a whole word of a script that has spaces, and so has parts of its own. */
export function isSpelled(token: string): boolean {
  return /^[\p{L}\p{N}\p{M}]/u.test(token) && !isUnspaced(token);
}

export function isPunctuation(token: string): boolean {
  return PUNCTUATION.test(token);
}

/** The words of a run of text that has no spaces. */
export function segment(run: string): string[] {
  return Array.from(segmenter.segment(run), (word) => word.segment);
}

/** Whether one word ends and another begins just before `position`. */
export function isWordBreak(tokens: readonly string[], position: number): boolean {
  if (!isUnspaced(tokens[position - 1] ?? '') || !isUnspaced(tokens[position] ?? '')) return true;
  const run = (part: string[]): string =>
    part.map((token) => (isUnspaced(token) ? token : ' ')).join('');
  const before = run(tokens.slice(Math.max(0, position - SEGMENTER_CONTEXT), position));
  const after = run(tokens.slice(position, position + SEGMENTER_CONTEXT));
  return segmenter.segment(before + after).containing(before.length)?.index === before.length;
}
