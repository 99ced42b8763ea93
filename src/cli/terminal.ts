import { styleText } from 'node:util';
import { codeOf } from '../platform/errors/failure.js';

const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const CLEAR_LINE = '\r\x1b[K';
const BAR_WIDTH = 24;

/** Text as one line with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]+/g, ' ').replace(CONTROL_CHARACTERS, '\uFFFD');
}

/** JSON on one line. It also escapes the controls that `JSON.stringify` leaves as they are. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    CONTROL_CHARACTERS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Printable text, in a style if standard output takes colour. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY && TERM !== 'dumb';
  return isWanted && !NO_COLOR ? styleText(style, printable(text)) : printable(text);
}

export const warningLine = (warning: string): string => paint('yellow', `Warning: ${warning}`);

export function shortened(text: string, length = 100): string {
  const characters = Array.from(text);
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}

export function progressBar(share: number): string {
  return '█'.repeat(Math.floor(BAR_WIDTH * share)).padEnd(BAR_WIDTH, '░');
}

/** Replaces the terminal's last line. */
export function showStatus(text: string): void {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === 'dumb') return;
  stderr.write(CLEAR_LINE + text.slice(0, (stderr.columns || 80) - 1));
}

/** Exits quietly when the reader of stdout, such as `head`, closes the pipe. */
export function endOnClosedPipe(): void {
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
    process.exit();
  });
}
