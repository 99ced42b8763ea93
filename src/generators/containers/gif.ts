import type { TextEntry } from '../metadata.js';
import { decodeChunk } from './embedded-text.js';

const EXTENSION = 0x21;
const COMMENT = 0xfe;
const MAX_BLOCKS = 4096;

/** The comment before the first frame, where AUTOMATIC1111 puts its text. */
export function gifComment(file: Buffer): TextEntry[] {
  if (file.toString('latin1', 0, 6) !== 'GIF89a') return [];
  const flags = file[10] ?? 0;
  const paletteBytes = flags & 0x80 ? 3 << ((flags & 7) + 1) : 0;
  let blocks = 0;
  for (let at = 13 + paletteBytes; file[at] === EXTENSION; at++) {
    const label = file[at + 1];
    const parts: Buffer[] = [];
    at += 2;
    for (let size = file[at]; size; size = file[at]) {
      if (++blocks > MAX_BLOCKS) return [];
      parts.push(file.subarray(at + 1, at + 1 + size));
      at += 1 + size;
    }
    if (label === COMMENT) return [['comment', decodeChunk(Buffer.concat(parts))]];
    if (++blocks > MAX_BLOCKS) return [];
  }
  return [];
}
