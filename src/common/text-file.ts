import { isUtf8 } from 'node:buffer';

/** Decodes a text file however an editor saved it, with `\n` for every line ending. */
export function decodeTextFile(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, '\n');
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte order mark, UTF-16 shows in the zero half of its ASCII characters.
  const zerosAt = (parity: number): number =>
    bytes.subarray(0, 512).filter((byte, offset) => byte === 0 && offset % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(even - odd) > Math.min(bytes.length, 512) / 16) {
    return odd > even ? 'utf-16le' : 'utf-16be';
  }
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
