import type { Command } from 'commander';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { errorReply, successReply } from '../platform/http/reply.js';
import type { Service } from './service.js';
import { printable, printableJson } from './terminal.js';

export interface Reply {
  /** What `--json` prints. */
  data: object;
  /** What people read instead. These must be printable already. */
  lines: string[];
  /** Follows the lines on standard error, so that it stays out of a pipe. */
  remark?: string;
}

type Work<Args extends unknown[], Result> = (service: Service, ...args: Args) => Promise<Result>;

/** A command's action that is given a connection to the service before its own arguments. */
export function withService<Args extends unknown[], Result>(work: Work<Args, Result>) {
  return async (...args: Args): Promise<Result> => {
    const { Service } = await import('./service.js');
    const service = new Service();
    try {
      return await work(service, ...args);
    } finally {
      service.connection.close();
    }
  };
}

/** Like `withService`, and prints the reply. With `--json`, a refusal is printed as JSON too. */
export function withReply<Args extends unknown[]>(work: Work<Args, Reply | undefined>) {
  return async function (this: Command, ...args: Args): Promise<void> {
    const { json } = this.opts<{ json?: boolean }>();
    try {
      const reply = await withService(work)(...args);
      if (reply && json) console.log(printableJson(successReply(reply.data)));
      else if (reply) print(reply);
    } catch (error) {
      if (!json || !(error instanceof PentimentoError)) throw error;
      console.log(printableJson(errorReply(error)));
      process.exitCode = 1;
    }
  };
}

/** A refusal of the command's own arguments. */
export function invalid(sentence: string): PentimentoError {
  return new PentimentoError('VALIDATION_FAILED', sentence);
}

function print({ lines, remark }: Reply): void {
  if (lines.length > 0) console.log(lines.join('\n'));
  if (remark) console.error(printable(remark));
}
