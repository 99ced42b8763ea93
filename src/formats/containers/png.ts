import { inflateSync } from 'node:zlib';
import { formatBytes } from '../../common/limits.js';
import type { TextEntry } from '../metadata.js';
import { decodeChunk, TEXT_BYTES } from './embedded-text.js';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** `comf` is ComfyUI's own chunk for animated PNG, laid out like `tEXt`. */
const TEXT_CHUNKS = new Set(['tEXt', 'zTXt', 'iTXt', 'comf']);
const MAX_TEXT_CHUNKS = 256;

export const isPng = (file: Buffer): boolean => SIGNATURE.equals(file.subarray(0, 8));

/** Checksums are not verified, as some tools write text chunks with wrong ones. */
export function* pngChunks(file: Buffer): Generator<{ type: string; data: Buffer }> {
  if (!isPng(file)) return;
  for (let at = 8; at + 8 <= file.length;) {
    const end = at + 8 + file.readUInt32BE(at);
    const type = file.toString('latin1', at + 4, at + 8);
    if (end > file.length || !/^[a-z]{4}$/i.test(type)) return;
    yield { type, data: file.subarray(at + 8, end) };
    at = end + 4;
  }
}

/** Not left to exifreader, which skips `comf` and decodes UTF-8 in `tEXt` as Latin-1. */
export function pngText(file: Buffer, warnings: Set<string>): TextEntry[] {
  const entries: TextEntry[] = [];
  let room = TEXT_BYTES;
  for (const { type, data } of pngChunks(file)) {
    const nameEnd = TEXT_CHUNKS.has(type) ? data.subarray(0, 80).indexOf(0) : -1;
    if (nameEnd === -1) continue;
    const text = chunkText(type, data.subarray(nameEnd + 1), room);
    if (text) entries.push([data.toString('latin1', 0, nameEnd), decodeChunk(text)]);
    else warnings.add(`Text that is damaged or over ${formatBytes(TEXT_BYTES)} was not read.`);
    // A failed inflate may have used the whole budget, so each failure costs half of what is left.
    room -= text?.length ?? Math.ceil(room / 2);
    if (room <= 0 || entries.length === MAX_TEXT_CHUNKS) break;
  }
  return entries;
}

function chunkText(type: string, body: Buffer, room: number): Buffer | undefined {
  let start = type === 'zTXt' ? 1 : 0;
  // Two compression bytes, a language and a translated keyword come before international text.
  if (type === 'iTXt') start = body.indexOf(0, body.indexOf(0, 2) + 1) + 1;
  const stored = body.subarray(start);
  if (type === 'zTXt' || (type === 'iTXt' && body[0] === 1)) {
    try {
      return inflateSync(stored, { maxOutputLength: room });
    } catch {
      return undefined;
    }
  }
  return stored.length <= room ? stored : undefined;
}
