const WIDTH = 24;
const START_OF_CLEAN_LINE = '\r\x1b[K';

const isShown = (): boolean => process.stderr.isTTY && process.env.TERM !== 'dumb';

export function drawProgress(activity: string, done: number, total: number): void {
  if (!isShown()) return;
  const bar = '█'.repeat(Math.floor((WIDTH * done) / Math.max(total, 1))).padEnd(WIDTH, '░');
  const line = `${activity} ${bar} ${done}/${total}`;
  process.stderr.write(START_OF_CLEAN_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (isShown()) process.stderr.write(START_OF_CLEAN_LINE);
}
