/** `1 file`, `2,000 files`. Only for nouns whose plural adds an s. */
export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
