import { Injectable, type LoggerService } from '@nestjs/common';
import { pino, type Level, type Logger } from 'pino';
import { Settings } from '../config/settings.js';
import { messageOf } from '../errors/failure.js';
import { ownerLogOf } from '../owner/folder-locks.js';
import { LogOutput } from './log-output.js';
import { redactStack } from './redact-stack.js';

/** The log: lines of JSON on stderr. It also takes what is given to Nest's `Logger`. */
@Injectable()
export class JsonLog implements LoggerService {
  readonly lines: Logger;
  private readonly output: LogOutput;

  constructor({ serving, dataDir, logLevel }: Settings) {
    // A background owner is started with this file as its stderr.
    const file = serving ? undefined : ownerLogOf(dataDir);
    this.output = new LogOutput(process.stderr, file);
    this.lines = pino(
      {
        level: logLevel,
        formatters: { level: (level) => ({ level }) },
        timestamp: pino.stdTimeFunctions.isoTime,
      },
      this.output,
    );
  }

  log(message: unknown, ...details: unknown[]): void {
    this.write('info', message, details);
  }

  warn(message: unknown, ...details: unknown[]): void {
    this.write('warn', message, details);
  }

  error(message: unknown, ...details: unknown[]): void {
    this.write('error', message, details);
  }

  /** Nest passes the logger's name last, after the stack if there is one. */
  private write(level: Level, message: unknown, details: unknown[]): void {
    const context = details.at(-1);
    const isError = message instanceof Error;
    const stack = isError ? message.stack : details.at(-2);
    const fields = { context, ...(typeof stack === 'string' && redactStack(stack)) };
    this.lines[level](fields, isError ? 'Failure' : messageOf(message));
    this.output.flush();
  }
}
