import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';
import type { Engine } from './engine.js';

/** What the `pg` driver takes for a TCP socket, leading to the engine's thread instead. */
export class EngineSocket extends Duplex {
  private worker?: Worker;

  constructor(private readonly engine: Engine) {
    super();
  }

  connect(): this {
    this.engine.running().then(
      (worker) => {
        if (this.destroyed) return;
        this.worker = worker.on('message', this.receive).on('exit', this.hangUp);
        this.emit('connect');
      },
      (error: unknown) => this.destroy(error as Error),
    );
    return this;
  }

  ref(): this {
    return this;
  }

  setNoDelay(): this {
    return this;
  }

  override _read(): void {
    // Answers are pushed as they come.
  }

  /** The driver corks the messages of one query, so they reach the engine together. */
  override _writev(writes: { chunk: Buffer }[], done: () => void): void {
    // Copied out of Node's shared buffer pool, all of which would be cloned along with it.
    const messages = new Uint8Array(Buffer.concat(writes.map(({ chunk }) => chunk)));
    this.worker?.postMessage(messages, [messages.buffer]);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.worker?.off('message', this.receive).off('exit', this.hangUp);
    done(error);
  }

  private readonly hangUp = (): void => {
    this.destroy();
  };

  private readonly receive = (answer: Uint8Array): void => {
    this.push(answer);
  };
}
