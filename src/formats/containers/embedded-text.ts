import { isUtf8 } from 'node:buffer';

/** The most text that is read from one file, after decompression. */
export const TEXT_BYTES = 8 * 1024 * 1024;

/** Generators write UTF-8 even where the container prescribes Latin-1 or ASCII. */
export function decodeText(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1').replaceAll('\0', '');
}

/** The byte order of UTF-16 can contradict the EXIF header, so it is told from the text. */
export function decodeUserComment(bytes: Buffer): string {
  const prefix = /^(?:(?:ASCII|UNICODE|JIS|UTF-?8)[\0 ]+|\0{8})$/.exec(
    bytes.toString('latin1', 0, 8),
  );
  const body = prefix ? bytes.subarray(8) : bytes;
  const zeros = [0, 0];
  const end = body.findLastIndex((byte) => byte !== 0);
  for (let at = body.indexOf(0); at !== -1 && at < end; at = body.indexOf(0, at + 1)) {
    zeros[at % 2] = (zeros[at % 2] ?? 0) + 1;
  }
  const [even = 0, odd = 0] = zeros;
  const isUtf16 = Math.abs(even - odd) > 2 || (prefix?.[0].startsWith('UNICODE') && !isUtf8(body));
  if (!isUtf16) return decodeText(body);
  const isLittleEndian = odd > even || (body[0] === 0xff && body[1] === 0xfe);
  return new TextDecoder(isLittleEndian ? 'utf-16le' : 'utf-16be')
    .decode(body)
    .replaceAll('\0', '');
}
