import { copyFileSync, statSync, truncateSync } from 'node:fs';
import type { Writable } from 'node:stream';

const FLUSH_MS = 100;
const MOST_UNREAD_BYTES = 4 * 1024 * 1024;
const MOST_FILE_BYTES = 4 * 1024 * 1024;

/** Writes log lines in batches. A reader that stalls or a full disk costs lines, never requests. */
export class LogOutput {
  private pending = '';

  /** `file` is the one that `stream` appends to, if it is ours to keep short. */
  constructor(
    private readonly stream: Writable,
    private readonly file?: string,
  ) {
    stream.on('error', () => undefined);
    this.rotate();
  }

  write(line: string): void {
    if (this.pending === '')
      setTimeout(() => {
        this.flush();
      }, FLUSH_MS).unref();
    this.pending += line;
  }

  flush(): void {
    if (this.pending === '') return;
    this.rotate();
    if (this.stream.writableLength < MOST_UNREAD_BYTES) this.stream.write(this.pending);
    this.pending = '';
  }

  /** Copied and not renamed, because the process was started with this very file as its stderr. */
  private rotate(): void {
    const { file } = this;
    try {
      if (file === undefined || statSync(file).size < MOST_FILE_BYTES) return;
      copyFileSync(file, `${file}.1`);
      truncateSync(file);
    } catch {
      // There is nowhere to report a failure of the log itself; the next batch tries again.
    }
  }
}
