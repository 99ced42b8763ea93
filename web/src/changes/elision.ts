const CONTEXT = 60;
const MIN_HIDDEN = 120;

export interface Elision {
  before: string;
  hidden: string;
  after: string;
}

/** The nearest space, so that no word is cut; in a script without spaces, any whole character. */
function boundary(text: string, at: number): number {
  const space = text.slice(at, at + 20).search(/\s/);
  return space >= 0 ? at + space : at + Number((text.codePointAt(at - 1) ?? 0) > 0xffff);
}

/** Hides the middle of a long unchanged stretch, and keeps the words that stand next to a change. */
export function elide(text: string, isFirst: boolean, isLast: boolean): Elision {
  const start = isFirst ? 0 : boundary(text, CONTEXT);
  const end = isLast ? text.length : boundary(text, Math.max(0, text.length - CONTEXT));
  if (end - start < MIN_HIDDEN) return { before: text, hidden: '', after: '' };
  return { before: text.slice(0, start), hidden: text.slice(start, end), after: text.slice(end) };
}
