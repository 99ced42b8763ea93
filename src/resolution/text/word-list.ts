import { groupBy } from '../../platform/collections/group-by.js';

const pageOf = (word: string): string => word.slice(0, 3);

/** A set of words with no spaces, as one text for each beginning. A `Set` takes six times the memory. */
export class WordList {
  private readonly pages = new Map<string, string>();

  constructor(words: string[]) {
    for (const [page, own] of groupBy(words, pageOf)) {
      // Through bytes, V8 stores Latin text in one byte a letter, whatever it was cut from.
      this.pages.set(page, Buffer.from(` ${own.join(' ')} `).toString());
    }
  }

  has(word: string): boolean {
    return !word.includes(' ') && (this.pages.get(pageOf(word))?.includes(` ${word} `) ?? false);
  }

  withInitial(initial: string): string[] {
    return [...this.pages].flatMap(([page, text]) =>
      page.startsWith(initial) ? text.trim().split(' ') : [],
    );
  }
}
