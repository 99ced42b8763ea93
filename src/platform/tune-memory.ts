import { setFlagsFromString } from 'node:v8';

/** The parameters of `mallopt(3)`. */
const M_TRIM_THRESHOLD = -1;
const M_MMAP_THRESHOLD = -3;
const M_ARENA_MAX = -8;
const MEBIBYTE = 1024 * 1024;
const TRIM_EVERY_MS = 1000;

/** Call this before the service is loaded, as each full collection sets the limit for the next. */
export async function tuneMemory(): Promise<void> {
  // On a large machine V8 lets garbage reach three times what is in use.
  setFlagsFromString('--heap-growing-percent=15');
  // Any other C library, or a system without the optional package, does without.
  if (process.platform === 'linux') await tuneGlibc().catch(() => undefined);
}

/**
 * glibc keeps freed memory for each thread that has decoded a picture, over a hundred megabytes in
 * all. The environment could set these limits only before Node starts.
 */
async function tuneGlibc(): Promise<void> {
  const libc = (await import('koffi')).load('libc.so.6');
  const mallopt = libc.func('int mallopt(int, int)');
  mallopt(M_MMAP_THRESHOLD, 2 * MEBIBYTE);
  mallopt(M_TRIM_THRESHOLD, 4 * MEBIBYTE);
  mallopt(M_ARENA_MAX, 2);
  // By itself glibc gives back only the end of a heap, and never the free pages within.
  const trim = libc.func('int malloc_trim(size_t)');
  setInterval(() => void trim(0), TRIM_EVERY_MS).unref();
}
