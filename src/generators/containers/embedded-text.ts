import { decodeText, UNICODE, WESTERN } from '../../platform/files/text-file.js';

/** The most text that is read from one file, after decompression. */
export const TEXT_BYTES = 8 * 1024 * 1024;

const CHARSET_PREFIX = /^(?:(?:ASCII|UNICODE|JIS|UTF-?8)[\0 ]+|\0{8})$/;

/** Generators write UTF-8 even where the container prescribes Latin-1 or ASCII. */
export function decodeChunk(bytes: Buffer): string {
  const unpadded = bytes.includes(0) ? bytes.filter((byte) => byte !== 0) : bytes;
  return decodeText(unpadded, WESTERN).text;
}

/**
 * Decodes EXIF's UserComment. Its charset prefix may be missing or wrong, and its byte order can
 * contradict the EXIF header.
 */
export function decodeUserComment(bytes: Buffer): string {
  const prefix = CHARSET_PREFIX.exec(bytes.toString('latin1', 0, 8))?.[0] ?? '';
  const body = bytes.subarray(prefix.length);
  const { text } = decodeText(body, prefix.startsWith('UNICODE') ? UNICODE : WESTERN);
  return text.replaceAll('\0', '');
}
