import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';

/** What the `pg` driver takes for a TCP socket, leading to the engine's thread instead. */
export class EngineSocket extends Duplex {
  constructor(private readonly engine: Worker) {
    super();
  }

  connect(): this {
    this.engine.on('message', this.receive);
    process.nextTick(() => this.emit('connect'));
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
    this.engine.postMessage(messages, [messages.buffer]);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.engine.off('message', this.receive);
    done(error);
  }

  private readonly receive = (answer: Uint8Array): void => {
    this.push(answer);
  };
}
