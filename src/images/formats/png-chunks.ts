const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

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
