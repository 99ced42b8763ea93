import { setFlagsFromString } from 'node:v8';

/**
 * On a large machine V8 lets garbage reach three times what is in use. Call this before the service
 * is loaded, as each full collection sets the limit for the next.
 */
export function keepHeapModest(): void {
  setFlagsFromString('--heap-growing-percent=40');
}
