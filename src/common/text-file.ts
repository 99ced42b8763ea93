import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type * as Iconv from 'iconv-lite';
import type * as Detector from 'jschardet';

const require = createRequire(import.meta.url);

/** The encodings that a text may be in, beside UTF-8. The first is taken where none can be told. */
export type Encodings = readonly [string, ...string[]];

export const UNICODE: Encodings = ['utf-16-be', 'utf-16-le', 'utf-16', 'utf-32'];
export const WESTERN: Encodings = ['windows-1252', ...UNICODE];
/** Other single-byte code pages are left out, as a short Western text is often taken for them. */
const SAVED_BY_EDITORS: Encodings = [...WESTERN, 'gb18030', 'cp932', 'cp949', 'big5hkscs'];

export interface DecodedText {
  text: string;
  encoding: string;
  /** Otherwise the encoding is a guess from how often letters occur. */
  isUnicode: boolean;
}

/** Turns bytes into text, without a byte order mark. */
export function decodeText(bytes: Uint8Array, encodings = SAVED_BY_EDITORS): DecodedText {
  const unpadded = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  // Nearly all text is UTF-8, and the detector's models take 40 MB once they are loaded.
  if (isUtf8(unpadded) && !unpadded.includes(0)) {
    return { text: new TextDecoder().decode(unpadded), encoding: 'UTF-8', isUnicode: true };
  }
  const { chardet } = require('jschardet') as typeof Detector;
  const { decode } = require('iconv-lite') as typeof Iconv;
  const possible: Encodings = isUtf8(bytes) ? ['utf-8', ...UNICODE] : encodings;
  const options = { includeEncodings: possible, noMatchEncoding: possible[0] };
  const encoding = chardet.detect(bytes, options).encoding ?? possible[0];
  return { text: decode(bytes, encoding), encoding, isUnicode: /^utf/i.test(encoding) };
}

/** Decodes a text file however an editor saved it, with `\n` for every line ending. */
export function decodeTextFile(bytes: Uint8Array): string {
  return withLineFeeds(decodeText(bytes).text);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
