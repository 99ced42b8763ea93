import { inflateSync } from 'node:zlib';
import { pngChunks } from '../../images/formats/png-chunks.js';
import { formatBytes } from '../../platform/limits.js';
import type { TextEntry } from '../metadata.js';
import { decodeChunk, TEXT_BYTES } from './embedded-text.js';

/** `comf` is ComfyUI's own chunk for animated PNG, laid out like `tEXt`. */
const TEXT_CHUNKS = new Set(['tEXt', 'zTXt', 'iTXt', 'comf']);
const MAX_TEXT_CHUNKS = 256;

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
