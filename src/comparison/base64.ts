/** A multiple of 3, so that only the last chunk is padded. Larger strings are slower to make. */
const CHUNK_BYTES = 3 * 30 * 1024;

/** Bytes that stand in a reply as base64, and are encoded only as the reply is written. */
export class Base64 {
  static readonly EMPTY = new Base64(Buffer.alloc(0));

  constructor(private readonly bytes: Buffer) {}

  /** In characters. */
  get length(): number {
    return 4 * Math.ceil(this.bytes.length / 3);
  }

  *chunks(): Generator<string> {
    for (let start = 0; start < this.bytes.length; start += CHUNK_BYTES) {
      yield this.bytes.toString('base64', start, start + CHUNK_BYTES);
    }
  }

  toJSON(): string {
    return this.bytes.toString('base64');
  }
}
