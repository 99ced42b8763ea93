import { isArrayBuffer } from 'node:util/types';
import { MessageChannel } from 'node:worker_threads';

/** The memory that these bytes alone fill. A small buffer has none: it is a part of Node's pool. */
export function ownMemoryOf({ buffer, length }: Uint8Array): ArrayBuffer[] {
  return isArrayBuffer(buffer) && length === buffer.byteLength ? [buffer] : [];
}

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * Frees bytes that nothing will read again, and leaves them empty. Left to the garbage collector,
 * a few dozen megabytes of them set off a collection of the whole heap.
 */
export function release(bytes: Uint8Array): void {
  nowhere.postMessage(undefined, ownMemoryOf(bytes));
}
