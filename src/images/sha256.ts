import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

const BYTES_PER_TURN = 2 * 1024 * 1024;

/**
 * In hexadecimal. Long input is hashed over several turns of the event loop. `subtle.digest` is no
 * better, as it first copies its input on this thread, which takes about as long.
 */
export async function sha256(bytes: Uint8Array): Promise<string> {
  const hash = createHash('sha256');
  for (let at = 0; at < bytes.length; at += BYTES_PER_TURN) {
    if (at > 0) await setImmediate();
    hash.update(bytes.subarray(at, at + BYTES_PER_TURN));
  }
  return hash.digest('hex');
}
