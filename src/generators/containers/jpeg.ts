import type { TextEntry } from '../metadata.js';
import { decodeChunk } from './embedded-text.js';

const COMMENT = 0xfe;
const START_OF_SCAN = 0xda;
const MAX_SEGMENTS = 1024;

/** The comment segments, which exifreader skips. A long comment is spread over several. */
export function jpegComment(file: Buffer): TextEntry[] {
  if (file[0] !== 0xff || file[1] !== 0xd8) return [];
  const parts: Buffer[] = [];
  for (let at = 2, count = 0; at + 4 <= file.length && count < MAX_SEGMENTS; count++) {
    if (file[at] !== 0xff || file[at + 1] === START_OF_SCAN) break;
    const end = at + 2 + file.readUInt16BE(at + 2);
    if (file[at + 1] === COMMENT) parts.push(file.subarray(at + 4, end));
    at = end;
  }
  const comment = Buffer.concat(parts);
  // stable-diffusion.cpp starts it with the keyword that it uses in a PNG.
  const keyword = 'parameters\0';
  const start = comment.toString('latin1', 0, keyword.length) === keyword ? keyword.length : 0;
  return [['comment', decodeChunk(comment.subarray(start))]];
}
