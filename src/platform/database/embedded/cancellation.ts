import type { PGlite } from '@electric-sql/pglite';

/** The parts of PGlite's WebAssembly module that cancelling uses. The flags are addresses. */
interface Internals {
  setValue(address: number, value: number, type: 'i32'): void;
  _InterruptPending: number;
  _QueryCancelPending: number;
  NODEFS: { stream_ops: { read: (...call: unknown[]) => number } };
}

/**
 * Cancels the running statement from another thread. A server does that with a signal, which
 * WebAssembly lacks, so the engine looks at a shared flag whenever Postgres reads a file.
 */
export class Cancellation {
  private readonly flag: Int32Array;
  private postgres?: Internals;

  constructor(readonly memory = new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) {
    this.flag = new Int32Array(memory);
  }

  request(): void {
    Atomics.store(this.flag, 0, 1);
  }

  /** Call this on the engine's thread. */
  attach(pglite: PGlite): void {
    this.postgres = pglite.Module as unknown as Internals;
    const files = this.postgres.NODEFS.stream_ops;
    const { read } = files;
    files.read = (...call) => {
      if (Atomics.exchange(this.flag, 0, 0) === 1) {
        this.set('_QueryCancelPending', 1);
        this.set('_InterruptPending', 1);
      }
      return read(...call);
    };
  }

  /** Call this before each statement, so that a request which came too late cancels no other. */
  reset(): void {
    Atomics.store(this.flag, 0, 0);
    this.set('_QueryCancelPending', 0);
  }

  private set(name: '_InterruptPending' | '_QueryCancelPending', value: number): void {
    this.postgres?.setValue(this.postgres[name], value, 'i32');
  }
}
