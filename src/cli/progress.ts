const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

export function progressBar(share: number): string {
  return '█'.repeat(Math.floor(BAR_WIDTH * share)).padEnd(BAR_WIDTH, '░');
}

/** Replaces the terminal's last line. */
export function showStatus(text: string): void {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === 'dumb') return;
  stderr.write(CLEAR_LINE + text.slice(0, (stderr.columns || 80) - 1));
}
