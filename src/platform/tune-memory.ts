import { setFlagsFromString } from 'node:v8';

/** Call this before the service is loaded, as each full collection sets the limit for the next. */
export function tuneMemory(): void {
  // On a large machine V8 lets garbage reach three times what is in use. Collecting sooner lowers
  // the peak of the memory benchmark by about 70 MB.
  setFlagsFromString('--heap-growing-percent=15');
}
