import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type * as Iconv from 'iconv-lite';
import type * as Detector from 'jschardet';

const require = createRequire(import.meta.url);

/** The encodings that a text may be in, beside UTF-8. The first is taken where none can be told. */
type Encodings = readonly [string, ...string[]];

export const UNICODE: Encodings = ['utf-16-be', 'utf-16-le', 'utf-16', 'utf-32'];
export const WESTERN: Encodings = ['windows-1252', ...UNICODE];
const SAVED_BY_EDITORS: Encodings = [
  ...WESTERN,
  ...['cp1250', 'cp1251', 'cp1253', 'cp1254', 'cp1255', 'cp1256', 'cp1257', 'cp874'],
  ...['koi8-r', 'cp866', 'gb18030', 'cp932', 'cp949', 'big5hkscs'],
];
/** How much likelier than any other the detector must find a reading, to be sure of it. */
const SURE_LEAD = 1.1;
const OTHER_LETTERS = /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Thai}]+/gu;
/** A byte that stands for nothing or for a line of a box, or a sign such as ³ or £ before a letter. */
const STRAY_SIGN = /[\ufffd\u2500-\u2590]|(?!\$)[\p{No}\p{Sc}]\p{Ll}/u;

interface DecodedText {
  text: string;
  encoding: string;
  /** Otherwise the encoding is a guess from how often letters occur. */
  isUnicode: boolean;
  /** Whether no other encoding gives other letters that are about as likely. */
  isSure: boolean;
}

type Reading = Omit<DecodedText, 'isSure'> & { confidence: number };

/** Turns bytes into text, without a byte order mark. */
export function decodeText(bytes: Uint8Array, encodings = SAVED_BY_EDITORS): DecodedText {
  const unpadded = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  // Nearly all text is UTF-8, and the detector's models take 40 MB once they are loaded.
  if (isUtf8(unpadded) && !unpadded.includes(0)) {
    const text = new TextDecoder().decode(unpadded);
    return { text, encoding: 'UTF-8', isUnicode: true, isSure: true };
  }
  const { chardet } = require('jschardet') as typeof Detector;
  const { decode } = require('iconv-lite') as typeof Iconv;
  const possible: Encodings = isUtf8(bytes) ? ['utf-8', ...UNICODE] : encodings;
  const options = {
    includeEncodings: possible,
    noMatchEncoding: possible[0],
    ignoreThreshold: true,
  };
  const read = (encoding: string, confidence: number): Reading => ({
    text: decode(bytes, encoding),
    encoding,
    isUnicode: /^utf/i.test(encoding),
    confidence,
  });
  const readings = chardet
    .detectAll(linesToJudge(bytes), options)
    .map(({ encoding, confidence }) => read(encoding ?? possible[0], confidence))
    .filter(({ text, isUnicode }) => isUnicode || !isGarbled(text));
  const { confidence, ...best } = readings[0] ?? read(possible[0], 0);
  const rival = readings.find(({ text }) => text !== best.text)?.confidence ?? 0;
  return { ...best, isSure: best.isUnicode || confidence > SURE_LEAD * rival };
}

/** Lines of plain ASCII, such as a generator's settings, would drown out the few that tell. */
function linesToJudge(bytes: Uint8Array): Uint8Array {
  if (bytes.includes(0)) return bytes;
  const lines = Buffer.from(bytes).toString('latin1').split('\n');
  return Buffer.from(lines.filter((line) => /\P{ASCII}/u.test(line)).join('\n'), 'latin1');
}

/** With the wrong code page, accents turn into stray signs or lone letters of another alphabet. */
function isGarbled(text: string): boolean {
  const start = text.slice(0, 65_536);
  const words = start.match(OTHER_LETTERS);
  return STRAY_SIGN.test(start) || (words?.every(({ length }) => length < 3) ?? false);
}

/** Decodes a text file however an editor saved it, with `\n` for every line ending. */
export function decodeTextFile(bytes: Uint8Array): string {
  return withLineFeeds(decodeText(bytes).text);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
