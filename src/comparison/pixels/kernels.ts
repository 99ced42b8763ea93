import { readFileSync } from 'node:fs';
import compile from 'watr/compile';
import type { Bitmap } from '../../images/bitmap.js';

/** The functions of `kernels.wat`, which describes them. Every count must be 1 or more. */
export interface Kernels {
  addAlpha(rgb: number, out: number, pixels: number): void;
  writeDistances(as: number, bs: number, out: number, pixels: number): void;
  countAbove(at: number, length: number, threshold: number): number;
  addLuma(row: number, sums: number, pixels: number): void;
  convolve(
    values: number,
    step: number,
    weights: number,
    taps: number,
    out: number,
    groups: number,
  ): void;
}

type Buffers<Name extends string> = Record<Name, Uint8Array>;

const VECTOR_BYTES = 16;
const PAGE_BYTES = 65_536;
const SHARED_BYTES = 80 * PAGE_BYTES;

const KERNELS = new WebAssembly.Module(
  compile(
    readFileSync(new URL('./kernels.wat', import.meta.url), 'utf8'),
  ) as Uint8Array<ArrayBuffer>,
);

interface Instance {
  kernels: Kernels;
  memory: ArrayBuffer;
}

function instantiate(bytes: number): Instance {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  const { exports }: { exports: unknown } = new WebAssembly.Instance(KERNELS, { env: { memory } });
  return { kernels: exports as Kernels, memory: memory.buffer };
}

/** Reused, as V8 optimises the callers for one instance. A memory cannot shrink, so it never grows. */
const shared = instantiate(SHARED_BYTES);

/**
 * The kernels, with buffers of the given byte lengths, which a kernel takes by their `byteOffset`.
 * The buffers are not cleared, and the next call may reuse their memory.
 */
export function allocate<Name extends string>(
  lengths: Record<Name, number>,
): { kernels: Kernels } & Buffers<Name> {
  let end = 0;
  const layout = Object.entries<number>(lengths).map(([name, length]) => {
    const start = end;
    // A spare vector after each, as a kernel may run past the end.
    end += (Math.ceil(length / VECTOR_BYTES) + 1) * VECTOR_BYTES;
    return { name, start, length };
  });
  const { kernels, memory } = end <= SHARED_BYTES ? shared : instantiate(end);
  const buffers = Object.fromEntries(
    layout.map(({ name, start, length }) => [name, new Uint8Array(memory, start, length)]),
  );
  return { kernels, ...(buffers as Buffers<Name>) };
}

export function asFloats({ buffer, byteOffset, length }: Uint8Array): Float64Array {
  return new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT);
}

export function asIntegers({ buffer, byteOffset, length }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length / Int32Array.BYTES_PER_ELEMENT);
}

/** Fills `out` with pixels of four bytes, from the pixel `start` on. It overwrites `scratch`. */
export function loadPixels(
  kernels: Kernels,
  { data, channels }: Bitmap,
  start: number,
  out: Uint8Array,
  scratch: Uint8Array,
): void {
  const count = out.length / 4;
  const pixels = data.subarray(start * channels, (start + count) * channels);
  (channels === 4 ? out : scratch).set(pixels);
  if (channels === 3) kernels.addAlpha(scratch.byteOffset, out.byteOffset, count);
}
