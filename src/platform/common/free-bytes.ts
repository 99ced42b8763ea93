import { isArrayBuffer } from 'node:util/types';
import { MessageChannel } from 'node:worker_threads';

/** The bytes' ArrayBuffer, unless they share it, as small buffers share Node's pool. */
export function transferListOf({ buffer, length }: Uint8Array): ArrayBuffer[] {
  return isArrayBuffer(buffer) && length === buffer.byteLength ? [buffer] : [];
}

const { port1: closedPort } = new MessageChannel();
closedPort.close();

/**
 * Frees bytes that nothing will read again, and leaves them empty. Left to the garbage collector,
 * a few dozen megabytes of them set off a collection of the whole heap.
 */
export function freeBytes(bytes: Uint8Array): void {
  // Bytes that were freed or moved already are empty, and cannot be moved again.
  if (bytes.length > 0) closedPort.postMessage(undefined, transferListOf(bytes));
}
