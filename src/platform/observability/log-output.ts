import { copyFileSync, statSync, truncateSync } from 'node:fs';
import type { Writable } from 'node:stream';

const FLUSH_MS = 100;
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;
const MAX_FILE_BYTES = 4 * 1024 * 1024;

const ignore = (): undefined => undefined;

/** Writes log lines in batches. A reader that stalls or a full disk costs lines, never requests. */
export class LogOutput {
  private pending = '';

  /** `file` is the one that `stream` appends to, if it is ours to keep short. */
  constructor(
    private readonly stream: Writable,
    private readonly file?: string,
  ) {
    if (!stream.listeners('error').includes(ignore)) stream.on('error', ignore);
    this.rotate();
  }

  write(line: string): void {
    if (this.pending === '') {
      setTimeout(this.flush, FLUSH_MS).unref();
      process.once('exit', this.flush);
    }
    this.pending += line;
  }

  readonly flush = (): void => {
    if (this.pending === '') return;
    process.off('exit', this.flush);
    this.rotate();
    if (this.stream.writableLength < MAX_UNREAD_BYTES) this.stream.write(this.pending);
    this.pending = '';
  };

  /** Copied and not renamed, because the process was started with this very file as its stderr. */
  private rotate(): void {
    const { file } = this;
    try {
      if (file === undefined || statSync(file).size < MAX_FILE_BYTES) return;
      copyFileSync(file, `${file}.1`);
      truncateSync(file);
    } catch {
      // There is nowhere to report a failure of the log itself; the next batch tries again.
    }
  }
}
