import { setFlagsFromString } from 'node:v8';

/** The parameters of `mallopt(3)`. */
const M_TRIM_THRESHOLD = -1;
const M_MMAP_THRESHOLD = -3;
const MEBIBYTE = 1024 * 1024;

/** Call this before the service is loaded, as each full collection sets the limit for the next. */
export async function tuneMemory(): Promise<void> {
  // On a large machine V8 lets garbage reach three times what is in use.
  setFlagsFromString('--heap-growing-percent=30');
  // Any other C library, or a system without the optional package, does without.
  if (process.platform === 'linux') await returnLargeBlocks().catch(() => undefined);
}

/**
 * Once glibc has freed a decoded picture it keeps twice as much for each thread, a hundred megabytes
 * in all. Fixed thresholds stop that. The environment could set them only before Node starts.
 */
async function returnLargeBlocks(): Promise<void> {
  const { load } = await import('koffi');
  const mallopt = load('libc.so.6').func('int mallopt(int, int)');
  mallopt(M_MMAP_THRESHOLD, 2 * MEBIBYTE);
  mallopt(M_TRIM_THRESHOLD, 4 * MEBIBYTE);
}
